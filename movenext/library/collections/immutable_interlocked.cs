namespace System.Collections.Immutable;

public static class ImmutableInterlocked
{
    // It starts again whenever another thread got in while the transformer ran.
    public static bool Update<T>(ref T location, Func<T, T> transformer) where T : class
    {
        ArgumentNullException.ThrowIfNull(transformer);
        for (T old = Volatile.Read(ref location), changed; !ReferenceEquals(changed = transformer(old), old);)
        {
            T found = Interlocked.CompareExchange(ref location, changed, old);
            if (ReferenceEquals(found, old)) return true;
            old = found;
        }
        return false;
    }

    public static bool TryAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue value) =>
        Update(ref location, all => all.ContainsKey(key) ? all : all.Add(key, value));

    public static bool TryRemove<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, out TValue value)
    {
        TValue found = default;
        bool isRemoved = Update(ref location, all => all.TryGetValue(key, out found) ? all.Remove(key) : all);
        value = found;
        return isRemoved;
    }

    public static TValue GetOrAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue value) =>
        AddOrUpdate(ref location, key, value, (_, old) => old);

    public static TValue GetOrAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TValue> valueFactory) =>
        Volatile.Read(ref location).TryGetValue(key, out TValue old) ? old : GetOrAdd(ref location, key, valueFactory(key));

    public static TValue AddOrUpdate<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) =>
        AddOrUpdate(ref location, key, _ => addValue, updateValueFactory);

    public static TValue AddOrUpdate<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TValue> addValueFactory,
        Func<TKey, TValue, TValue> updateValueFactory)
    {
        TValue value = default;
        Update(ref location, all => all.SetItem(key, value = all.TryGetValue(key, out TValue old) ? updateValueFactory(key, old) : addValueFactory(key)));
        return value;
    }

    public static void Enqueue<T>(ref ImmutableQueue<T> location, T value) => Update(ref location, queue => queue.Enqueue(value));
    public static void Push<T>(ref ImmutableStack<T> location, T value) => Update(ref location, stack => stack.Push(value));

    public static bool TryDequeue<T>(ref ImmutableQueue<T> location, out T value)
    {
        T taken = default;
        bool isTaken = Update(ref location, queue => queue.IsEmpty ? queue : queue.Dequeue(out taken));
        value = isTaken ? taken : default;
        return isTaken;
    }

    public static bool TryPop<T>(ref ImmutableStack<T> location, out T value)
    {
        T taken = default;
        bool isTaken = Update(ref location, stack => stack.IsEmpty ? stack : stack.Pop(out taken));
        value = isTaken ? taken : default;
        return isTaken;
    }
}
