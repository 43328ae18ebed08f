AsyncContext.Run(() => LoadAsync().Wait());

async Task LoadAsync() => await Task.Delay(10);
