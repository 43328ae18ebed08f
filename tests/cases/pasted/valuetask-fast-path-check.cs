var size = SizeAsync();
Console.WriteLine(size.IsCompletedSuccessfully ? size.Result : await size);
static ValueTask<int> SizeAsync() => new(2);
