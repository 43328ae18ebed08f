using System.Threading.Tasks.Dataflow;

var link = new DataflowLinkOptions { PropagateCompletion = true };
async Task Show(string what, Task task)
{
    try { await task; Console.WriteLine($"{what}: {task.Status}"); }
    catch (Exception e) { Console.WriteLine($"{what}: {task.Status} {e.GetType().Name} {e.Message}"); }
}

var words = new TransformManyBlock<string, string>(line => line.Split(' '));
var batches = new BatchBlock<string>(2);
var print = new ActionBlock<string[]>(batch => Console.WriteLine(string.Join("+", batch)));
words.LinkTo(DataflowBlock.NullTarget<string>(), word => word == "x");
words.LinkTo(batches, link);
batches.LinkTo(print, link);
words.Post("a b x c");
words.Post("d e");
words.Complete();
bool wasLateTaken = words.Post("late");
await Show($"batches {wasLateTaken}", print.Completion);

var divide = new TransformBlock<int, int>(n => 10 / n);
var sink = new ActionBlock<int>(_ => { });
divide.LinkTo(sink, link);
divide.Post(0);
await Show("faulted", divide.Completion);
await Show("propagated", sink.Completion);

var skipping = new ActionBlock<int>(async n => { await Task.Yield(); if (n == 1) throw new OperationCanceledException(); Console.WriteLine(n); });
skipping.Post(1); skipping.Post(2); skipping.Complete();
await Show("skipped", skipping.Completion);

var cancel = new CancellationTokenSource();
var full = new BufferBlock<int>(new DataflowBlockOptions { BoundedCapacity = 1, CancellationToken = cancel.Token });
Console.WriteLine($"{full.Post(1)} {full.Post(2)} {full.Count}");
Task<bool> second = full.SendAsync(2), third = full.SendAsync(3);
Console.WriteLine($"{second.IsCompleted} {full.Receive()} {await second}");
cancel.Cancel();
Console.WriteLine(await third);
await Show("canceled", full.Completion);

var empty = new BufferBlock<int>();
await Show("timeout", empty.ReceiveAsync(TimeSpan.FromMilliseconds(20)));
Task<bool> available = empty.OutputAvailableAsync();
empty.Post(4); empty.Post(5); empty.Complete();
Console.WriteLine(await available);
await foreach (int n in empty.ReceiveAllAsync()) Console.WriteLine(n);
await Show("ended", empty.ReceiveAsync());

var news = new BroadcastBlock<int>(n => n);
var join = new JoinBlock<int, int>();
news.LinkTo(join.Target1, link);
news.LinkTo(join.Target2, link);
news.Post(7); news.Post(8); news.Complete();
Console.WriteLine($"{join.Receive()} {await join.ReceiveAsync()} {news.Receive()}");
await Show("joined", join.Completion);

var once = new WriteOnceBlock<string>(null);
Console.WriteLine($"{once.Post("first")} {once.Post("second")} {once.Receive()} {once.Receive()}");

var unordered = new TransformBlock<int, int>(async ms => { await Task.Delay(ms); return ms; },
    new ExecutionDataflowBlockOptions { MaxDegreeOfParallelism = DataflowBlockOptions.Unbounded, EnsureOrdered = false });
unordered.Post(900); unordered.Post(10);
Console.WriteLine($"{await unordered.ReceiveAsync()} {await unordered.ReceiveAsync()}");
