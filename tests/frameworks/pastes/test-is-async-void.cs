[TestMethod]
public async void Saves() => await Task.Delay(10);
// expect: console completed async-void
