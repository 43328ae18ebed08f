protected void Application_Start(object sender, EventArgs e) => InitAsync().Wait();

async Task InitAsync() => await Task.Delay(5);
