using System.Threading.Channels;

var dropping = Channel.CreateBounded<int>(new BoundedChannelOptions(1) { FullMode = BoundedChannelFullMode.DropWrite }, n => Console.WriteLine($"dropped {n}"));
Console.WriteLine($"{dropping.Writer.TryWrite(1)} {dropping.Writer.TryWrite(2)} {dropping.Reader.Count}");
var channel = Channel.CreateBounded<int>(1);
var source = new CancellationTokenSource();
var abandoned = channel.Reader.ReadAsync(source.Token);
source.Cancel();
try { await abandoned; } catch (OperationCanceledException) { Console.WriteLine("read canceled"); }
await channel.Writer.WriteAsync(1);
var blocked = channel.Writer.WriteAsync(2);
channel.Writer.Complete();
try { await blocked; } catch (ChannelClosedException e) { Console.WriteLine(e.Message); }
await foreach (int item in channel.Reader.ReadAllAsync()) Console.WriteLine(item);
Console.WriteLine($"{channel.Reader.Completion.IsCompleted} {channel.Writer.TryComplete()}");
var rendezvous = Channel.CreateBounded<int>(0);
var write = rendezvous.Writer.WriteAsync(5);
Console.WriteLine($"{write.IsCompleted} {await rendezvous.Reader.ReadAsync()} {write.IsCompleted}");
var ticked = new TaskCompletionSource();
using var timer = new System.Timers.Timer(10) { AutoReset = false };
timer.Elapsed += (sender, e) => ticked.SetResult();
timer.Start();
await ticked.Task;
Console.WriteLine(timer.Enabled);
