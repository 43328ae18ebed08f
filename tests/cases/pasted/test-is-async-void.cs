[TestMethod]
public async void Saves() => await Task.Delay(10);
