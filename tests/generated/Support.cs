using System.Runtime.CompilerServices;

class Trouble : Exception { public int Code; }
class Oops : Trouble { public Oops(int code) { Code = code; } }
class Worse : Trouble { public Worse(int code) { Code = code; } }

class Box
{
    public int Field;
    int stored;
    public int Property { get { Support.Note("get"); return stored; } set { Support.Note("set" + value); stored = value; } }
    public int Plus(int n) => Field + n;
}

struct Pair
{
    public int A, B;
    public int Bump(int n) => B += n;
}

class Resource : IDisposable, IAsyncDisposable
{
    readonly int id;
    public Resource(int id) { this.id = id; Support.Note("open" + id); }
    public void Dispose() => Support.Note("close" + id);
    public async ValueTask DisposeAsync() { await Task.Yield(); Support.Note("closed" + id); }
}

// Resumes the method before OnCompleted has returned.
struct InlineAwaiter : INotifyCompletion
{
    public int Value;
    public InlineAwaiter GetAwaiter() => this;
    public bool IsCompleted => false;
    public void OnCompleted(Action continuation) => continuation();
    public int GetResult() => Value;
}

class BoxedAwaiter : INotifyCompletion
{
    public int Value;
    public BoxedAwaiter GetAwaiter() => this;
    public bool IsCompleted => Value % 2 == 0;
    public void OnCompleted(Action continuation) => Task.Run(continuation);
    public int GetResult() => Value;
}

class Support
{
    static readonly List<Func<int>> kept = new List<Func<int>>();

    public static void Note(string text) => Console.Write(" " + text);
    protected static int Log(int n) { Note(n.ToString()); return n; }
    protected static int Text(string text) { Note(text); return text.Length; }
    protected static bool Even(int n) => Log(n) % 2 == 0;
    protected static int Both(int first, int second) => Log(first) - Log(second);
    protected static int Add(ref int target, int n) => target += n;
    protected static int Risky(int n) => n % 11 == 7 ? throw new Oops(n) : n;
    protected static Box Maybe(int n) => n % 3 == 0 ? null : new Box { Field = n };
    protected static object Wrap(int n) => n % 3 == 0 ? "text" : (object)n;
    protected static bool TryHalve(int n, out int half) { half = n / 2; return n % 2 == 0; }
    protected static void Keep(Func<int> read) => kept.Add(read);

    protected static async Task<int> Later(int n) { await Task.Yield(); Note("later" + n); return Risky(n + 1); }
    protected static Task<int> Now(int n) => Task.FromResult(Log(n));
    protected static async ValueTask<int> Cheap(int n) { if (Even(n)) await Task.Yield(); return n; }
    protected static InlineAwaiter Inline(int n) => new InlineAwaiter { Value = n };
    protected static BoxedAwaiter Boxed(int n) => new BoxedAwaiter { Value = n };

    protected static IEnumerable<int> Items(int n)
    {
        try { yield return n; yield return Log(n + 1); }
        finally { Note("items"); }
    }

    protected static async IAsyncEnumerable<int> Stream(int n)
    {
        try { yield return n; yield return await Later(n); }
        finally { await Task.Yield(); Note("stream"); }
    }

    protected static Task Report(string name, Func<int, ValueTask<int>> method) => Run(name, x => method(x).AsTask());
    protected static Task Report(string name, Func<int, Task<int>> method) => Run(name, method);
    protected static Task Report(string name, Func<int, IAsyncEnumerable<int>> method) => Run(name, x => Take(method(x), x));

    static async Task<int> Take(IAsyncEnumerable<int> items, int count)
    {
        await foreach (int item in items)
        {
            Note("took" + item);
            if (--count == 0) break;
        }
        return count;
    }

    static async Task Run(string name, Func<int, Task<int>> method)
    {
        Console.Write(name);
        foreach (int x in new[] { 1, 4, 6 })
        {
            try { Note("returned" + await method(x)); }
            catch (Trouble trouble) { Note("threw" + trouble.Code); }
            foreach (Func<int> read in kept) Note("kept" + read());
            kept.Clear();
        }
        Console.WriteLine();
    }
}
