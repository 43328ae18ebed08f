var timer = new System.Timers.Timer(10) { AutoReset = false };
timer.Start();
Console.Write(timer.Enabled);
// results: False | True
