var seen = new Dictionary<string, int>();
void Add() { if (!seen.ContainsKey("a")) seen.Add("a", 1); }
await Task.WhenAll(Task.Run(Add), Task.Run(Add));
Console.Write(seen.Count);
// results: 1 | ArgumentException
