using System.Threading.Tasks.Dataflow;
var a = new BufferBlock<int>(); var b = new ActionBlock<int>(async n => { await Task.Delay(300); Console.WriteLine(n); });
a.LinkTo(b, new DataflowLinkOptions { PropagateCompletion = true });
a.Post(1); a.Post(2); a.Post(3);
await Task.Delay(100);
((IDataflowBlock)a).Fault(new TimeoutException("t"));
try { await b.Completion; } catch (AggregateException e) { Console.WriteLine(e.InnerException.GetType().Name); }
var c = new ActionBlock<int>(async n => { await Task.Delay(300); Console.WriteLine(n); });
c.Post(7); c.Post(8); c.Complete(); await Task.Delay(100);
((IDataflowBlock)c).Fault(new Exception("late"));
try { await c.Completion; Console.WriteLine("ok"); } catch (Exception e) { Console.WriteLine(e.Message); }
