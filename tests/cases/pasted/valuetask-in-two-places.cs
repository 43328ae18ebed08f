var size = SizeAsync();
if (await size > 0) Console.WriteLine(size.Result);
static async ValueTask<int> SizeAsync() { await Task.Delay(5); return 2; }
