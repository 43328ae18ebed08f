"""`ObservableCollection<T>`, and the change notifications that view models raise."""

from movenext.library.collections import lists
from movenext.library.collections.enumerables import arguments_of, new_enumerator
from movenext.library.collections.lists import LIST_INTERFACES, OBJECT_MODEL, List, list_of
from movenext.library.collections.searching import index_of
from movenext.library.declaration import LibraryType, declare, declare_delegate, declare_enum
from movenext.library.system.arguments import Checked
from movenext.semantics.types import Type
from movenext.values import delegates
from movenext.values.numbers import EnumValue
from movenext.values.objects import Delegate, Object, Value
from movenext.values.sequences import collect

_SPECIALIZED, _COMPONENTS = "System.Collections.Specialized", "System.ComponentModel"
_ACTIONS = {name: number for number, name in enumerate(("Add", "Remove", "Replace", "Move", "Reset"))}
_CHANGE_PROPERTIES = (
    "NotifyCollectionChangedAction Action",
    "IList NewItems",
    "int NewStartingIndex",
    "IList OldItems",
    "int OldStartingIndex",
)


class Notification(Object):
    """The arguments of an event, in the order in which their type declares them."""

    def __init__(self, type: Type, *values: Value) -> None:
        self.type = type
        self.values = values


def _declare_notice(namespace: str, stem: str, *properties: str) -> LibraryType:
    declare_delegate(namespace, f"{stem}EventHandler", "void", f"object sender, {stem}EventArgs e")
    notification = declare(namespace, f"class {stem}EventArgs : EventArgs")
    for position, written in enumerate(properties):
        notification.member(f"{written} {{ get; }}")(
            lambda notification, position=position: notification.values[position]
        )
    return notification


_ACTION = declare_enum(_SPECIALIZED, "NotifyCollectionChangedAction", flags=False, **_ACTIONS)
property_changed = _declare_notice(_COMPONENTS, "PropertyChanged", "string PropertyName")
property_changed.member("PropertyChangedEventArgs(string propertyName)")(Notification)
collection_changed = _declare_notice(_SPECIALIZED, "NotifyCollectionChanged", *_CHANGE_PROPERTIES)

_EVENTS = {
    "CollectionChanged": "event NotifyCollectionChangedEventHandler CollectionChanged",
    "PropertyChanged": "event PropertyChangedEventHandler PropertyChanged",
}
declare(_SPECIALIZED, "interface INotifyCollectionChanged").abstract(
    f"{_EVENTS['CollectionChanged']} {{ add; remove; }}"
)
declare(_COMPONENTS, "interface INotifyPropertyChanged").abstract(f"{_EVENTS['PropertyChanged']} {{ add; remove; }}")
declare("System.Windows.Input", "interface ICommand").abstract(
    "event EventHandler CanExecuteChanged { add; remove; }",
    "bool CanExecute(object parameter)",
    "void Execute(object parameter)",
)

observable = declare(
    OBJECT_MODEL, f"class ObservableCollection<T> : {LIST_INTERFACES}, INotifyCollectionChanged, INotifyPropertyChanged"
)
_NOTHING = (None, -1)


class Observable(List):
    def __init__(self, type: Type, items: Value = ()) -> None:
        super().__init__(type, arguments_of(type, observable)[0], collect(items))
        self.handlers: dict[str, Delegate | None] = dict.fromkeys(_EVENTS)

    def at(self, index: int) -> tuple[List, int]:
        """The item at `index`, as a change notification reports it."""
        return list_of(self.element, [lists.get_item(self, index)]), index

    def announce(self, action: str, new: tuple[Value, int] = _NOTHING, old: tuple[Value, int] = _NOTHING) -> None:
        for name in ("Item[]",) if action in ("Replace", "Move") else ("Count", "Item[]"):
            if handler := self.handlers["PropertyChanged"]:
                handler.invoke(self, Notification(property_changed.type, name))
        if handler := self.handlers["CollectionChanged"]:
            handler.invoke(
                self, Notification(collection_changed.type, EnumValue(_ACTION, _ACTIONS[action]), *new, *old)
            )


@observable.member("void Insert(int index, T item)")
def insert(collection: Observable, index: int, item: Value) -> None:
    lists.insert(collection, index, item)
    collection.announce("Add", new=collection.at(index))


@observable.member("void RemoveAt(int index)")
def remove_at(collection: Observable, index: int) -> None:
    old = collection.at(index)
    lists.remove_at(collection, index)
    collection.announce("Remove", old=old)


@observable.member("bool Remove(T item)")
def remove(collection: Observable, item: Value) -> bool:
    if (index := index_of(collection, item)) >= 0:
        remove_at(collection, index)
    return index >= 0


@observable.member("T this[int index] { set; }")
def replace(collection: Observable, index: int, item: Value) -> None:
    old = collection.at(index)
    lists.set_item(collection, index, item)
    collection.announce("Replace", collection.at(index), old)


@observable.member("void Move(int oldIndex, int newIndex)")
def move(collection: Observable, source: int, destination: int) -> None:
    old = collection.at(source)
    lists.remove_at(collection, source)
    lists.insert(collection, destination, old[0].items[0])
    collection.announce("Move", collection.at(destination), old)


@observable.member("void Clear()")
def clear(collection: Observable) -> None:
    collection.splice(0, collection.count, [])
    collection.announce("Reset")


def _declare_accessor(event: str, accessor: str, change: Value) -> None:
    @observable.member(f"{_EVENTS[event]} {{ {accessor}; }}")
    def subscribe(collection: Observable, handler: Delegate) -> None:
        collection.handlers[event] = change(collection.handlers[event], handler)


for _event in _EVENTS:
    _declare_accessor(_event, "add", delegates.combine)
    _declare_accessor(_event, "remove", delegates.remove)

Checked(observable)("ObservableCollection()", "ObservableCollection(IEnumerable<T> collection)")(Observable)
lists.declare_collection(observable, "T")
observable.member("void Add(T item)")(lambda collection, item: insert(collection, collection.count, item))
observable.member("T this[int index] { get; }")(lists.get_item)
observable.member("int IndexOf(T item)")(index_of)
observable.member("bool Contains(T item)")(lambda collection, item: index_of(collection, item) >= 0)
observable.member("IEnumerator<T> GetEnumerator()")(new_enumerator)
