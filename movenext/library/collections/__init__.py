"""The generic and concurrent collections, and LINQ."""

TYPES: dict[str, str] = {
    "interfaces": "IEnumerable IEnumerator ICollection IList IDictionary ISet IComparer IEqualityComparer "
    "IReadOnlyCollection IReadOnlyList IReadOnlySet IReadOnlyDictionary",
    "lists": "List ReadOnlyCollection",
    "pairs": "KeyValuePair",
    "dictionaries": "Dictionary SortedDictionary SortedList ReadOnlyDictionary CollectionExtensions",
    "hashtable": "Hashtable DictionaryEntry",
    "sets": "HashSet SortedSet",
    "queues": "Queue Stack",
    "priority_queue": "PriorityQueue",
    "linked_list": "LinkedList LinkedListNode",
    "comparers": "Comparer EqualityComparer ReferenceEqualityComparer StringComparer",
    "concurrent": "ConcurrentDictionary ConcurrentQueue ConcurrentStack ConcurrentBag IProducerConsumerCollection",
    "observable": "ObservableCollection INotifyCollectionChanged NotifyCollectionChangedAction "
    "NotifyCollectionChangedEventArgs NotifyCollectionChangedEventHandler INotifyPropertyChanged "
    "PropertyChangedEventArgs PropertyChangedEventHandler ICommand",
    "immutable_lists": "ImmutableList ImmutableArray",
    "immutable_tables": "ImmutableDictionary ImmutableHashSet FrozenDictionary FrozenSet",
    "immutable_queues.cs": "ImmutableStack ImmutableQueue",
    "immutable_interlocked.cs": "ImmutableInterlocked",
    "array_list.cs": "ArrayList",
    "string_collection.cs": "StringCollection StringEnumerator",
    "bit_array.cs": "BitArray",
    "async_linq": "AsyncEnumerable",
    "linq": "Enumerable IGrouping ILookup IOrderedEnumerable",
}
"""Each module or C# model of this package, and the names of the types that it declares."""

EXTENSION_CLASSES: tuple[str, ...] = ("Enumerable", "CollectionExtensions", "AsyncEnumerable")
