// Async code in every kind of member, and the things that have no spelling of their own inside a machine.
using System;
using System.Threading.Tasks;

namespace Shop.Orders
{
    class TaskAwaiter { }
    class MainStateMachine { }

    interface IGreeter { async Task<string> Greet() { await Task.Yield(); return "hello"; } }

    class Base(Func<Task<int>> source) { public Task<int> Read() => source(); protected static int Seed => 5; }

    class Basket<T>(T first, int count) : Base(() => Task.FromResult(1)), IGreeter where T : class
    {
        static readonly Func<Task<string>> Shared = async () => { await Task.Yield(); return "field"; };
        Func<Task<int>> Initial { get; } = async () => await Task.FromResult(8);
        Func<Task<T>> Arrow => async () => { await Task.Yield(); return first; };
        Func<Task<int>> this[int n] { get { return async () => await Task.FromResult(n); } }
        public int Count => count;

        public async Task Use<U>(U state, string builder, int machine = 2) where U : struct, IComparable<U>
        {
            count++;
            var summary = new { first, Total = count + Seed, Inner = new { state } };
            await Task.Yield();
            Console.WriteLine($"{summary} {summary.Inner.Equals(new { state })} {Count} {builder} {machine}");
            Console.WriteLine($"{await Shared()} {await Initial()} {await Arrow()} {await this[3]()}");
        }
    }

    class Derived : Base
    {
        public Derived() : base(async () => { await Task.Yield(); return 2; }) { }
        public Derived(int n) : base(async () => { await Task.Yield(); return n; }) { Console.WriteLine(n); }
    }

    class Primary(int n) : Base(async () => { await Task.Yield(); return n; });

    static class Extensions
    {
        public static async Task<int> Doubled(this Task<int> task) => await task * 2;
        extension(string text)
        {
            public int Twice => text.Length * 2;
            public async Task<int> Measure() { await Task.Yield(); return text.Twice; }
        }
    }

    class Program
    {
        static async Task Main()
        {
            var basket = new Basket<string>("apple", 1);
            await basket.Use(4, "b");
            Console.WriteLine(await ((IGreeter)basket).Greet());
            Console.WriteLine($"{await new Derived().Read().Doubled()} {await new Derived(6).Read()} {await "abc".Measure()}");
            Console.WriteLine(await new Primary(7).Read());
        }
    }
}
