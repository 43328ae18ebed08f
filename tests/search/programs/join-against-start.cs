var thread = new Thread(() => { });
Task.Run(thread.Start);
try { thread.Join(); Console.Write("joined"); } catch (ThreadStateException) { Console.Write("unstarted"); }
// results: joined | unstarted
