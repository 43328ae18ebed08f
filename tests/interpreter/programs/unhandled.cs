var thread = new Thread(() =>
{
    try { Console.WriteLine("before"); throw new InvalidOperationException(); }
    finally { Console.WriteLine("finally"); }
});
thread.Start();
thread.Join();
