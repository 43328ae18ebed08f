var text = new System.Text.StringBuilder();
await Task.WhenAll(Task.Run(() => text.Append("a")), Task.Run(() => text.Append("b")));
Console.Write(text.ToString());
// results: ab | ba
