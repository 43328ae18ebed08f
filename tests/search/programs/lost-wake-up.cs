var gate = new object();
bool ready = false;
var waiter = new Thread(() => { if (!ready) lock (gate) Monitor.Wait(gate); });
waiter.Start();
ready = true;
lock (gate) Monitor.Pulse(gate);
waiter.Join();
Console.Write("woken");
// results: deadlock | woken
