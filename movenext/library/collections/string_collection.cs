namespace System.Collections.Specialized;

// Application settings keep a list of strings in one.
public class StringCollection : ICollection
{
    readonly List<string> items = new();

    public int Count => items.Count;
    public object SyncRoot => items;
    public bool IsSynchronized => false;

    public string this[int index]
    {
        get => items[index];
        set => items[index] = value;
    }

    public int Add(string value)
    {
        items.Add(value);
        return items.Count - 1;
    }

    public void AddRange(string[] value) => items.AddRange(value ?? throw new ArgumentNullException("value"));
    public void Insert(int index, string value) => items.Insert(index, value);
    public void Remove(string value) => items.Remove(value);
    public void RemoveAt(int index) => items.RemoveAt(index);
    public void Clear() => items.Clear();
    public bool Contains(string value) => items.Contains(value);
    public int IndexOf(string value) => items.IndexOf(value);
    public StringEnumerator GetEnumerator() => new(items.GetEnumerator());
    IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
}

public class StringEnumerator
{
    readonly IEnumerator<string> items;

    internal StringEnumerator(IEnumerator<string> items) => this.items = items;

    public string Current => items.Current;
    public bool MoveNext() => items.MoveNext();
}
