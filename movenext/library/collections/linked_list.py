"""`LinkedList<T>`."""

from collections.abc import Callable, Iterator

from movenext.library.collections.enumerables import Collection, arguments_of, declare_enumerator
from movenext.library.collections.interfaces import GENERIC
from movenext.library.collections.lists import declare_collection
from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics.types import Type
from movenext.values.equality import equals
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Object, Value
from movenext.values.sequences import collect
from movenext.values.strand import reserve

linked_list = declare(GENERIC, "class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T>")
node_type = declare(GENERIC, "sealed class LinkedListNode<T>")
checked = Checked(linked_list)


class Node(Object):
    def __init__(self, type: Type, value: Value) -> None:
        self.type = type
        self.value = value
        self.list: LinkedList | None = None
        self.previous = self.next = self

    def or_null(self) -> "Node | None":
        return self if self.list else None

    def shared(self, is_write: bool = False) -> "Node":
        """Reports an access to the node, which races with changes to its list."""
        thread = current_thread()
        thread.touch(self, is_write)
        if self.list:
            thread.world.note(self.list, is_write)
        return self


class LinkedList(Collection):
    def __init__(self, type: Type, items: Value = ()) -> None:
        super().__init__(type, arguments_of(type, linked_list)[0])
        self.ends = Node(node_type.of(self.element), None)
        """The sentinel of the circular list of nodes."""
        self.size = 0
        for item in collect(items):
            self.link(self.ends.previous, self.node_of(item))

    @property
    def count(self) -> int:
        return self.size

    def advance(self, position: Value) -> tuple[Node, Value] | None:
        node = (position or self.ends).next
        return None if node is self.ends else (node, node.value)

    def nodes(self) -> Iterator[Node]:
        node = self.ends.next
        while node.list is self:
            yield node
            node = node.next

    def node_of(self, value: Value) -> Node:
        """`value` itself if it is a node, since overloads for both meet in one interface call."""
        return value if isinstance(value, Node) and value.type == self.ends.type else Node(self.ends.type, value)

    def own(self, node: Node) -> Node:
        if node.list is not self:
            raise thrown(INVALID_OPERATION, "The LinkedList node does not belong to current LinkedList.")
        return node

    def link(self, previous: Node, node: Node) -> Node:
        if node.list:
            raise thrown(INVALID_OPERATION, "The LinkedList node already belongs to a LinkedList.")
        reserve(self.size + 1)
        current_world().note(node)
        node.list, node.previous, node.next = self, previous, previous.next
        previous.next.previous = previous.next = node
        self.size += 1
        self.version += 1
        return node

    def unlink(self, node: Node) -> None:
        if node is self.ends:
            raise thrown(INVALID_OPERATION, "The LinkedList is empty.")
        node.previous.next, node.next.previous = node.next, node.previous
        current_world().note(node)
        node.list, node.previous, node.next = None, self.ends, self.ends
        self.size -= 1
        self.version += 1


def _declare_adding(name: str, anchor: str, previous: Callable[..., Node]) -> None:
    checked(f"LinkedListNode<T> {name}({anchor}T value)", f"void {name}({anchor}LinkedListNode<T> newNode)")(
        lambda list, *given: list.link(previous(list, *given[:-1]), list.node_of(given[-1]))
    )


_declare_adding("AddFirst", "", lambda list: list.ends)
_declare_adding("AddLast", "", lambda list: list.ends.previous)
_declare_adding("AddAfter", "LinkedListNode<T> node, ", LinkedList.own)
_declare_adding("AddBefore", "LinkedListNode<T> node, ", lambda list, node: list.own(node).previous)


@linked_list.member("LinkedListNode<T> Find(T value)")
def find(list: LinkedList, value: Value) -> Node | None:
    return next((node for node in list.nodes() if equals(node.value, value)), None)


@linked_list.member("bool Remove(T value)")
def remove(list: LinkedList, value: Value) -> bool:
    if node := find(list, value):
        list.unlink(node)
    return node is not None


@linked_list.member("void Clear()")
def clear(list: LinkedList) -> None:
    while list.size:
        list.unlink(list.ends.next)


@node_type.member("T Value { set; }")
def set_value(node: Node, value: Value) -> None:
    node.shared(is_write=True).value = value


checked("LinkedList()", "LinkedList(IEnumerable<T> collection)")(LinkedList)
declare_enumerator(linked_list, "T")
declare_collection(linked_list, "T")
checked("void Remove(LinkedListNode<T> node)")(lambda list, node: list.unlink(list.own(node)))
linked_list.member("protected void Add(T value)")(
    lambda list, value: list.link(list.ends.previous, list.node_of(value))
)
linked_list.member("void RemoveFirst()")(lambda list: list.unlink(list.ends.next))
linked_list.member("void RemoveLast()")(lambda list: list.unlink(list.ends.previous))
linked_list.member("bool Contains(T value)")(lambda list, value: find(list, value) is not None)
linked_list.member("LinkedListNode<T> First { get; }")(lambda list: list.ends.next.or_null())
linked_list.member("LinkedListNode<T> Last { get; }")(lambda list: list.ends.previous.or_null())

node_type.member("LinkedListNode(T value)")(Node)
node_type.member("T Value { get; }")(lambda node: node.shared().value)
node_type.member("LinkedList<T> List { get; }")(lambda node: node.shared().list)
node_type.member("LinkedListNode<T> Next { get; }")(lambda node: node.shared().next.or_null())
node_type.member("LinkedListNode<T> Previous { get; }")(lambda node: node.shared().previous.or_null())
