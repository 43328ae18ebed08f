namespace System.Collections;

public sealed class BitArray : ICollection
{
    readonly bool[] bits;

    public BitArray(bool[] values) => bits = values[..];

    public BitArray(int length, bool defaultValue = false)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        bits = new bool[length];
        SetAll(defaultValue);
    }

    public int Length => bits.Length;
    public int Count => bits.Length;
    public object SyncRoot => this;
    public bool IsSynchronized => false;

    public bool this[int index]
    {
        get => Get(index);
        set => Set(index, value);
    }

    public bool Get(int index) => bits[Checked(index)];
    public void Set(int index, bool value) => bits[Checked(index)] = value;
    public void SetAll(bool value) => Array.Fill(bits, value);
    public IEnumerator GetEnumerator() => bits.GetEnumerator();

    int Checked(int index) => index >= 0 && index < bits.Length ? index : throw new ArgumentOutOfRangeException(
        "index", index, "Index was out of range. Must be non-negative and less than the size of the collection.");
}
