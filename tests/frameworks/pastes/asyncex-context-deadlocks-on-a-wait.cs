AsyncContext.Run(() => LoadAsync().Wait());

async Task LoadAsync() => await Task.Delay(10);
// expect: console deadlock context-deadlock
