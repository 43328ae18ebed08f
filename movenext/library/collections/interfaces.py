"""The interfaces of the collections."""

from movenext.library.declaration import declare
from movenext.semantics.hierarchy import lineage
from movenext.semantics.types import NamedType
from movenext.values.exceptions import NOT_SUPPORTED, thrown
from movenext.values.objects import Object

PLAIN, GENERIC = "System.Collections", "System.Collections.Generic"
_PAIRS = "KeyValuePair<TKey, TValue>"
SET_RELATIONS = ("IsSubsetOf", "IsSupersetOf", "IsProperSubsetOf", "IsProperSupersetOf", "Overlaps", "SetEquals")
_RELATIONS = [f"bool {name}(IEnumerable<T> other)" for name in SET_RELATIONS]
_LOOKUPS = ("bool ContainsKey(TKey key)", "bool TryGetValue(TKey key, out TValue value)")


def sync_root(collection: Object) -> Object:
    homes = (each.definition.namespace for each in lineage(collection.type) if isinstance(each, NamedType))
    if "System.Collections.Concurrent" in homes:
        raise thrown(
            NOT_SUPPORTED, "The SyncRoot property may not be used for the synchronization of concurrent collections."
        )
    return collection


declare(PLAIN, "interface IEnumerable").abstract("IEnumerator GetEnumerator()")
declare(PLAIN, "interface IEnumerator").abstract("bool MoveNext()", "object Current { get; }", "void Reset()")
collection = declare(PLAIN, "interface ICollection : IEnumerable")
collection.abstract("int Count { get; }")
collection.member("object SyncRoot { get; }")(sync_root)
declare(PLAIN, "interface IComparer").abstract("int Compare(object x, object y)")
declare(PLAIN, "interface IList : ICollection").abstract(
    "object this[int index] { get; set; }", "bool Contains(object value)", "int IndexOf(object value)"
)
declare(PLAIN, "interface IDictionary : ICollection").abstract(
    "object this[object key] { get; set; }",
    "ICollection Keys { get; }",
    "ICollection Values { get; }",
    "void Add(object key, object value)",
    "bool Contains(object key)",
    "void Remove(object key)",
    "void Clear()",
)

enumerable_of = declare(GENERIC, "interface IEnumerable<out T> : IEnumerable")
enumerable_of.abstract("IEnumerator<T> GetEnumerator()")
declare(GENERIC, "interface IEnumerator<out T> : IEnumerator, IDisposable").abstract("T Current { get; }")
declare(GENERIC, "interface IComparer<in T>").abstract("int Compare(T x, T y)")
declare(GENERIC, "interface IEqualityComparer<in T>").abstract("bool Equals(T x, T y)", "int GetHashCode(T obj)")
declare(GENERIC, "interface IReadOnlyCollection<out T> : IEnumerable<T>").abstract("int Count { get; }")
declare(GENERIC, "interface IReadOnlyList<out T> : IReadOnlyCollection<T>").abstract("T this[int index] { get; }")
declare(GENERIC, "interface IReadOnlySet<T> : IReadOnlyCollection<T>").abstract("bool Contains(T item)", *_RELATIONS)
declare(GENERIC, f"interface IReadOnlyDictionary<TKey, TValue> : IReadOnlyCollection<{_PAIRS}>").abstract(
    "TValue this[TKey key] { get; }",
    "IEnumerable<TKey> Keys { get; }",
    "IEnumerable<TValue> Values { get; }",
    *_LOOKUPS,
)
declare(GENERIC, "interface ICollection<T> : IEnumerable<T>").abstract(
    "int Count { get; }",
    "bool IsReadOnly { get; }",
    "void Add(T item)",
    "void Clear()",
    "bool Contains(T item)",
    "void CopyTo(T[] array, int arrayIndex)",
    "bool Remove(T item)",
)
declare(GENERIC, "interface IList<T> : ICollection<T>").abstract(
    "T this[int index] { get; set; }",
    "int IndexOf(T item)",
    "void Insert(int index, T item)",
    "void RemoveAt(int index)",
)
declare(GENERIC, "interface ISet<T> : ICollection<T>").abstract(
    "bool Add(T item)",
    *(f"void {name}With(IEnumerable<T> other)" for name in ("Union", "Intersect", "Except", "SymmetricExcept")),
    *_RELATIONS,
)
declare(GENERIC, f"interface IDictionary<TKey, TValue> : ICollection<{_PAIRS}>").abstract(
    "TValue this[TKey key] { get; set; }",
    "ICollection<TKey> Keys { get; }",
    "ICollection<TValue> Values { get; }",
    "void Add(TKey key, TValue value)",
    "bool Remove(TKey key)",
    *_LOOKUPS,
)
