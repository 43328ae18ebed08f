namespace System.Runtime.InteropServices;

// Only the kind that keeps its target alive. Copies of a handle share one slot.
public struct GCHandle
{
    object[] slot;

    public static GCHandle Alloc(object value) => new() { slot = [value] };
    public bool IsAllocated => slot != null;
    object[] Slot => slot ?? throw new InvalidOperationException("Handle is not initialized.");

    public object Target
    {
        get => Slot[0];
        set => Slot[0] = value;
    }

    public void Free()
    {
        Target = null;
        slot = null;
    }
}
