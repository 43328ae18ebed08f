using System.Collections.Immutable;
using System.Runtime.CompilerServices;
using (Scope.Push("req-1")) { await Task.WhenAll(Work("a", 100), Work("b", 500)); Log("done"); }
Log("outside");
static async Task Work(string name, int ms) { using var _ = Scope.Push(name); await Task.Delay(ms); await Task.Run(() => Log("working")); }
static void Log(string m, [CallerMemberName] string caller = "", [CallerArgumentExpression(nameof(m))] string text = "") => Console.WriteLine($"[{Scope.Path}] {caller}: {m} {text}");
static class Scope {
    static readonly AsyncLocal<ImmutableStack<string>> Current = new();
    public static string Path => string.Join("/", (Current.Value ?? []).Reverse());
    public static IDisposable Push(string s) { var old = Current.Value; Current.Value = (old ?? ImmutableStack<string>.Empty).Push(s); return new Pop(() => Current.Value = old!); }
    sealed record Pop(Action A) : IDisposable { public void Dispose() => A(); }
}
