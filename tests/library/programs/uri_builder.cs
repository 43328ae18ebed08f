var builder = new UriBuilder("https", "search.invalid") { Path = "find", Query = "q=" + Uri.EscapeDataString("async await") };
await Task.Delay(1);
Console.WriteLine(builder.Uri.AbsoluteUri);
