var channel = System.Threading.Channels.Channel.CreateUnbounded<int>();
Task<bool> write = Task.Run(() => channel.Writer.TryWrite(7));
Task close = Task.Run(() => channel.Writer.Complete());
int sum = 0;
await foreach (int item in channel.Reader.ReadAllAsync()) sum += item;
Console.Write($"{await write} {sum}");
// results: False 0 | True 7
