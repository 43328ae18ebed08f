var gate = new object();
_ = Task.Run(() => { lock (gate) Console.Write("a"); });
lock (gate) { Console.Write("b"); Environment.Exit(0); }
// results: ab | b
