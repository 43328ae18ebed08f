using System.Collections;
using System.Runtime.CompilerServices;

namespace System.Collections.Immutable;

[CollectionBuilder(typeof(ImmutableStack), "Create")]
public sealed class ImmutableStack<T> : IEnumerable<T>
{
    readonly T head;
    readonly ImmutableStack<T> tail;

    ImmutableStack(T head, ImmutableStack<T> tail) => (this.head, this.tail) = (head, tail);

    public static ImmutableStack<T> Empty { get; } = new(default, null);
    public bool IsEmpty => tail == null;
    public ImmutableStack<T> Clear() => Empty;
    public ImmutableStack<T> Push(T value) => new(value, this);
    public ImmutableStack<T> Pop() => Pop(out _);
    public T Peek() => IsEmpty ? throw new InvalidOperationException("This operation does not apply to an empty instance.") : head;

    public ImmutableStack<T> Pop(out T value)
    {
        value = Peek();
        return tail;
    }

    public IEnumerator<T> GetEnumerator()
    {
        for (ImmutableStack<T> rest = this; !rest.IsEmpty; rest = rest.tail) yield return rest.head;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

// Items are pushed on one stack, which is turned over whenever the other has been emptied.
[CollectionBuilder(typeof(ImmutableQueue), "Create")]
public sealed class ImmutableQueue<T> : IEnumerable<T>
{
    readonly ImmutableStack<T> front, back;

    ImmutableQueue(ImmutableStack<T> front, ImmutableStack<T> back) =>
        (this.front, this.back) = front.IsEmpty ? (ImmutableStack.CreateRange(back), front) : (front, back);

    public static ImmutableQueue<T> Empty { get; } = new(ImmutableStack<T>.Empty, ImmutableStack<T>.Empty);
    public bool IsEmpty => front.IsEmpty;
    public T Peek() => front.Peek();
    public ImmutableQueue<T> Clear() => Empty;
    public ImmutableQueue<T> Enqueue(T value) => new(front, back.Push(value));
    public ImmutableQueue<T> Dequeue() => Dequeue(out _);
    public ImmutableQueue<T> Dequeue(out T value) => new(front.Pop(out value), back);
    public IEnumerator<T> GetEnumerator() => front.Concat(back.Reverse()).GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public static class ImmutableStack
{
    public static ImmutableStack<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableStack<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
    public static ImmutableStack<T> CreateRange<T>(IEnumerable<T> items) => items.Aggregate(ImmutableStack<T>.Empty, (stack, item) => stack.Push(item));
}

public static class ImmutableQueue
{
    public static ImmutableQueue<T> Create<T>(params T[] items) => CreateRange(items);
    public static ImmutableQueue<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
    public static ImmutableQueue<T> CreateRange<T>(IEnumerable<T> items) => items.Aggregate(ImmutableQueue<T>.Empty, (queue, item) => queue.Enqueue(item));
}
