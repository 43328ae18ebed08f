var mutex = new Mutex();
var taken = new ManualResetEventSlim();
new Thread(() => { mutex.WaitOne(); taken.Set(); Thread.Sleep(100); }).Start();
taken.Wait();
try { mutex.WaitOne(); }
catch (AbandonedMutexException e) { Console.WriteLine(e.Message); }
mutex.ReleaseMutex();
Console.WriteLine(mutex.WaitOne(0));
