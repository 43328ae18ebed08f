#define TRACE
#nullable enable
extern alias Old;
global using System;
using static System.Math;
using Pair = (int Left, int Right);
using unsafe Cursor = int*;
[assembly: Marked("x", Level = 2)]

namespace Depot.Parts
{
    public delegate ref readonly T Picker<in K, out T>(scoped ref K key) where T : allows ref struct;
    public delegate void Peek(scoped in int key, scoped out int found);
    [Flags] internal enum Access : byte { None, [Old] Read = 1 << 0, Write = 1 << 1, }
    public readonly record struct Point(int X, int Y);
    file sealed record Named(string Name) : Base(Name), IThing { public required int Id { get; init; } }
    public ref partial struct Window { private ref readonly int first; public unsafe fixed byte Data[8]; }
    interface IShape<T> where T : class?, IShape<T>, new() { static abstract T operator +(T a, T b); int this[int i] { get; } };

    static class Extensions
    {
        extension<T>(IEnumerable<T> items) where T : notnull { public bool IsEmpty => !items.Any(); }
        extension(string) { public static string Blank => ""; }
        static int Twice(this int x, params int[] rest) => x * 2;
    }

    partial class Shelf<[Marked] T>(int size) : global::System.Object, IEnumerable<T>
    {
        const int Most = 0x_FF, Least = 0b1;
        volatile int[][,] grid = { new int[1, 2] };
        public new event EventHandler? Changed, Moved = delegate { };
        event Action IThing.Done { add { } remove => Forget(value); }
        public string Label { get => field; private set => field = value.Trim(); } = "none";
        (int, string name)? Last => null;
        T IList<T>.this[int index] => default!;
        IEnumerator<T> IEnumerable<T>.GetEnumerator() { yield return default(T); yield break; }
        void IThing<int>.Put<[Marked] U>(U item) where U : default { }
        static Shelf() { }
        public Shelf() : this(size: 1) => Fill();
        public partial Shelf(long n);
        partial void Filled();
        ~Shelf() { }
        public static explicit operator checked int(Shelf<T> s) => 1;
        public static bool operator true(Shelf<T> s) => true;
        public static Shelf<T> operator >>>(Shelf<T> s, int n) => s;
        public static bool operator <(Shelf<T> a, Shelf<T> b) => false;
        public void operator +=(int n) { }
        [return: NotNull] protected internal virtual async Task<List<T>> LoadAsync(CancellationToken token = default)
        {
#if TRACE && !(DEBUG || false)
            await using var stream = Open();
#elif DEBUG
            this isn't code
#else
#endif
            await using (var a = Open()) using (ready ? a : null) lock (this) { }
            await foreach (var (key, (_, value)) in pairs.WithCancellation(token)) continue;
            foreach ((int x, var y) in points) break;
            foreach (ref readonly var item in span) ;
            for (int i = 0, j = 1; i < j; i++, j >>= 1) do i--; while (i > 0);
            for (;;) goto done;
        done:
            try { checked { size++; } } catch (IOException e) when (e.HResult is < 0 or > 9) { throw; } catch { } finally { }
            switch (size, Label)
            {
                case (0, _): goto default;
                case var (n, text) when n > 1: case (1, "a" or null): goto case 3;
                default: throw ready ? new A() : new B();
            }
            static async ValueTask<U> Local<U>(U u) where U : struct => await Task.FromResult(u);
            scoped Span<int> buffer = stackalloc int[4];
            ref var slot = ref (ready ? ref buffer[0] : ref buffer[^1]);
            unsafe { fixed (int* p = &grid[0][0, 0]) { *p = sizeof(int) + p->Size; delegate* unmanaged[Cdecl]<ref int, void> f = &Run; } }
            var lambdas = new Delegate[] { x => x, async static (a, b) => await a, [Pure] int (ref int x, int y = 2) => x, (out z) => z = 1 };
            var made = new Shelf<T> { [0] = 1, Inner = { A = 1 }, Items = { { 1, 2 }, 3 } } with { Label = $"{size,4:N2} {{ {(ready ? $"{1}" : @"""")}" };
            int[] all = [1, .. rest, .. ready ? [2] : []];
            var query = from int n in all join m in rest on n equals m.Id into found let s = n * n
                        where s is not 0 orderby s descending, n group s by n into g select new { g.Key, Count = g.Count() };
            Label ??= all is [1, .. var middle, _] list ? nameof(List<>) : typeof(Dictionary<,>).Name ?? throw new();
            made?.Inner?[0].Value = (int)-size + all[1..^1].Length >> 2 >= 3 ? 'a' : '\u0041';
            var raw = $$"""
                { "size": {{size}} }
                """;
            return size switch { > 0 and < 9 => [], Point { X: 1, Inner.Y: var y } p when (y > 0) => new(), _ => null };
        }
    }
}
