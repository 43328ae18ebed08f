// A finally that awaits puts a function's parameters and its outermost locals in different display classes.
class Program
{
    static void Keep(Func<int> read) => Console.WriteLine(read());

    static async Task Finally(int x) { int y = 1; Keep(() => x); Keep(() => y); try { } finally { await Task.Yield(); } Keep(() => x + y); }
    static async Task<int> FinallyWithResult(int x) { int y = 1; Keep(() => x); Keep(() => y); try { } finally { await Task.Yield(); } return x + y; }
    static async Task<int> Together(int x) { int y = 1; Keep(() => x + y); try { } finally { await Task.Yield(); } return x + y; }
    static async Task Catch(int x) { int y = 1; Keep(() => x); Keep(() => y); try { Keep(null); } catch { await Task.Yield(); } Keep(() => x + y); }
    static async Task<int> CatchWithResult(int x) { int y = 1; Keep(() => x); Keep(() => y); try { Keep(null); } catch { await Task.Yield(); } return x + y; }

    static async Task Nested(int x)
    {
        int y = 1;
        Keep(() => x); Keep(() => y);
        Func<int, Task> lambda = async a => { int b = 2; Keep(() => a); Keep(() => b); try { } finally { await Task.Yield(); } Keep(() => a + b); };
        async Task Local(int c) { int d = 2; Keep(() => c); Keep(() => d); try { } finally { await Task.Yield(); } Keep(() => c + d); }
        await lambda(3); await Local(4);
        Keep(() => x + y);
    }

    static async Task Main() { await Finally(1); await FinallyWithResult(2); await Together(3); await Catch(4); await CatchWithResult(5); await Nested(6); }
}
