namespace System.Collections;

// Older threading code keeps its shared items in one.
public class ArrayList(int capacity = 0) : IList
{
    readonly List<object> items = new(capacity);

    public virtual int Count => items.Count;
    public virtual object SyncRoot => this;
    public virtual bool IsSynchronized => false;

    public virtual object this[int index]
    {
        get => items[index];
        set => items[index] = value;
    }

    public virtual int Add(object value)
    {
        items.Add(value);
        return items.Count - 1;
    }

    public virtual void Insert(int index, object value) => items.Insert(index, value);
    public virtual void Remove(object obj) => items.Remove(obj);
    public virtual void RemoveAt(int index) => items.RemoveAt(index);
    public virtual void Clear() => items.Clear();
    public virtual bool Contains(object item) => items.Contains(item);
    public virtual int IndexOf(object value) => items.IndexOf(value);
    public virtual object[] ToArray() => items.ToArray();
    public virtual IEnumerator GetEnumerator() => items.GetEnumerator();
}
