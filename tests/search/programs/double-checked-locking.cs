class Settings { public int Port; }
class Program
{
    static readonly object gate = new object();
    static Settings shared;

    static Settings Get()
    {
        if (shared == null)
            lock (gate)
                if (shared == null) { shared = new Settings(); shared.Port = 80; }
        return shared;
    }

    static void Main()
    {
        Task<int> first = Task.Run(() => Get().Port), second = Task.Run(() => Get().Port);
        Console.Write(first.Result + second.Result);
    }
}
// results: 160 | 80
