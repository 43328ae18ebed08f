using System.Collections;

namespace System
{
    public readonly struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
    {
        public ArraySegment(T[] array) : this(array, 0, array?.Length ?? 0) { }

        public ArraySegment(T[] array, int offset, int count)
        {
            ArgumentNullException.ThrowIfNull(array);
            if (offset < 0 || count < 0)
                throw new ArgumentOutOfRangeException(offset < 0 ? "offset" : "count", "Non-negative number required.");
            if (count > array.Length - offset)
                throw new ArgumentException("Offset and length were out of bounds for the array or count is greater "
                    + "than the number of elements from index to the end of the source collection.");
            (Array, Offset, Count) = (array, offset, count);
        }

        public static ArraySegment<T> Empty => new(new T[0]);
        public T[] Array { get; }
        public int Offset { get; }
        public int Count { get; }

        public T this[int index]
        {
            get => Items[Position(index)];
            set => Items[Position(index)] = value;
        }

        public ArraySegment<T> Slice(int index) => Slice(index, Count - index);

        public ArraySegment<T> Slice(int index, int count) =>
            index < 0 || count < 0 || count > Count - index ? throw OutOfRange() : new(Items, Offset + index, count);

        public T[] ToArray() => Items[Offset..(Offset + Count)];
        public void CopyTo(T[] destination) => CopyTo(destination, 0);
        public void CopyTo(T[] destination, int destinationIndex) => ToArray().CopyTo(destination, destinationIndex);
        public void CopyTo(ArraySegment<T> destination) => AsSpan().CopyTo(destination.AsSpan());
        public Span<T> AsSpan() => new Span<T>(Array, Offset, Count);
        public Memory<T> AsMemory() => new Memory<T>(Array, Offset, Count);

        public IEnumerator<T> GetEnumerator()
        {
            for (int index = 0; index < Count; index++) yield return Array[Offset + index];
        }

        public override bool Equals(object obj) => obj is ArraySegment<T> other && this == other;
        public override int GetHashCode() => HashCode.Combine(Offset, Count);
        public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) =>
            a.Array == b.Array && a.Offset == b.Offset && a.Count == b.Count;
        public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !(a == b);

        public static implicit operator ArraySegment<T>(T[] array) => array == null ? default : new ArraySegment<T>(array);
        public static implicit operator Span<T>(ArraySegment<T> segment) => segment.AsSpan();
        public static implicit operator ReadOnlySpan<T>(ArraySegment<T> segment) => segment.AsSpan();
        public static implicit operator Memory<T>(ArraySegment<T> segment) => segment.AsMemory();
        public static implicit operator ReadOnlyMemory<T>(ArraySegment<T> segment) => segment.AsMemory();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        bool ICollection<T>.IsReadOnly => true;
        int IList<T>.IndexOf(T item) => System.Array.IndexOf(ToArray(), item);
        bool ICollection<T>.Contains(T item) => System.Array.IndexOf(ToArray(), item) >= 0;
        void IList<T>.Insert(int index, T item) => throw new NotSupportedException();
        void IList<T>.RemoveAt(int index) => throw new NotSupportedException();
        void ICollection<T>.Add(T item) => throw new NotSupportedException();
        void ICollection<T>.Clear() => throw new NotSupportedException();
        bool ICollection<T>.Remove(T item) => throw new NotSupportedException();

        T[] Items => Array ?? throw new InvalidOperationException("The underlying array is null.");
        int Position(int index) => index >= 0 && index < Count ? Offset + index : throw OutOfRange();

        static Exception OutOfRange() => new ArgumentOutOfRangeException(
            "index", "Index was out of range. Must be non-negative and less than the size of the collection.");
    }
}

namespace System.Buffers
{
    public abstract class ArrayPool<T>
    {
        public static ArrayPool<T> Shared { get; } = Create();
        public static ArrayPool<T> Create() => new SharedArrayPool<T>();
        public abstract T[] Rent(int minimumLength);
        public abstract void Return(T[] array, bool clearArray = false);
    }

    // Arrays come in powers of two, and the one returned last is rented next, with its old contents.
    internal sealed class SharedArrayPool<T> : ArrayPool<T>
    {
        const int SmallestLength = 16;
        readonly ConcurrentDictionary<int, ConcurrentStack<T[]>> returned = new();

        public override T[] Rent(int minimumLength)
        {
            ArgumentOutOfRangeException.ThrowIfNegative(minimumLength);
            if (minimumLength == 0) return [];
            int length = BucketLength(minimumLength);
            return Bucket(length).TryPop(out T[] array) ? array : new T[length];
        }

        public override void Return(T[] array, bool clearArray = false)
        {
            ArgumentNullException.ThrowIfNull(array);
            if (array.Length == 0) return;
            if (clearArray) Array.Clear(array);
            if (array.Length != BucketLength(array.Length))
                throw new ArgumentException(
                    "The buffer is not associated with this pool and may not be returned to it.", "array");
            Bucket(array.Length).Push(array);
        }

        ConcurrentStack<T[]> Bucket(int length) => returned.GetOrAdd(length, _ => new ConcurrentStack<T[]>());

        static int BucketLength(int minimumLength)
        {
            int length = SmallestLength;
            while (length < minimumLength && length < 1 << 30) length *= 2;
            return Math.Max(length, minimumLength);
        }
    }

    public interface IMemoryOwner<T> : IDisposable
    {
        Memory<T> Memory { get; }
    }

    public sealed class MemoryPool<T>
    {
        public static MemoryPool<T> Shared { get; } = new();

        public IMemoryOwner<T> Rent(int minBufferSize = -1) => minBufferSize == -1
            ? throw Model.NotModeled("MemoryPool.Rent without a size")
            : new Owner(ArrayPool<T>.Shared.Rent(minBufferSize));

        sealed class Owner(T[] array) : IMemoryOwner<T>
        {
            public Memory<T> Memory => array ?? throw new ObjectDisposedException("ArrayMemoryPoolBuffer");

            public void Dispose()
            {
                if (array != null) ArrayPool<T>.Shared.Return(array);
                array = null;
            }
        }
    }
}
