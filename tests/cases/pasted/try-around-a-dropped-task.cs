static void Main()
{
    try
    {
        Task.Run(() => { throw new Exception("lost"); });
    }
    catch (Exception e) { Console.WriteLine(e.Message); }
    Thread.Sleep(1000);
    Console.WriteLine("no error?");
}
