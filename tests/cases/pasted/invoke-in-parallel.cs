Parallel.Invoke(
    async () => await Task.Delay(100),
    async () => await Task.Delay(200));
Console.WriteLine("both done");
