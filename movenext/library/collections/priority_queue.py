"""`PriorityQueue`. It uses a 4-ary heap as .NET does, since the order of equal priorities depends on that."""

from movenext.library.collections.enumerables import Deferred, arguments_of
from movenext.library.collections.interfaces import GENERIC
from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked, non_negative
from movenext.semantics.types import TupleType, Type
from movenext.values.defaults import default_of
from movenext.values.equality import comparison_of
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Mutable, Reference, Tuple, Value, copied
from movenext.values.sequences import collect
from movenext.values.strand import reserve

_ARITY = 4
_NODES = "IEnumerable<(TElement Element, TPriority Priority)>"

queue = declare(GENERIC, "class PriorityQueue<TElement, TPriority>")


class PriorityQueue(Mutable):
    is_corrupted_by_races = True

    def __init__(self, type: Type, comparer: Value = None) -> None:
        self.type = type
        self.node_type = TupleType(arguments_of(type, queue))
        self.compare = comparison_of(comparer)
        self.nodes: list[list[Value]] = []

    def precedes(self, first: int, second: int) -> bool:
        return self.compare(self.nodes[first][1], self.nodes[second][1]) < 0

    def swap(self, first: int, second: int) -> None:
        self.nodes[first], self.nodes[second] = self.nodes[second], self.nodes[first]

    def sink(self, place: int) -> None:
        while children := range(len(self.nodes))[_ARITY * place + 1 : _ARITY * (place + 1) + 1]:
            least = children[0]
            for child in children[1:]:
                least = child if self.precedes(child, least) else least
            if not self.precedes(least, place):
                return
            self.swap(least, place)
            place = least


@queue.member("void Enqueue(TElement element, TPriority priority)")
def enqueue(queue: PriorityQueue, element: Value, priority: Value) -> None:
    place = len(queue.nodes)
    reserve(place + 1)
    queue.nodes.append([element, priority])
    while place and queue.precedes(place, parent := (place - 1) // _ARITY):
        queue.swap(place, parent)
        place = parent


@queue.member("TElement Peek()")
def peek(queue: PriorityQueue) -> Value:
    if not queue.nodes:
        raise thrown(INVALID_OPERATION, "Queue empty.")
    return queue.nodes[0][0]


@queue.member("TElement Dequeue()")
def dequeue(queue: PriorityQueue) -> Value:
    element = peek(queue)
    queue.swap(0, -1)
    queue.nodes.pop()
    queue.sink(0)
    return element


@queue.member("bool TryPeek(out TElement element, out TPriority priority)")
def try_peek(queue: PriorityQueue, element: Reference, priority: Reference) -> bool:
    node = queue.nodes[0] if queue.nodes else default_of(queue.node_type).fields
    element.set(copied(node[0]))
    priority.set(copied(node[1]))
    return bool(queue.nodes)


@queue.member("bool TryDequeue(out TElement element, out TPriority priority)")
def try_dequeue(queue: PriorityQueue, element: Reference, priority: Reference) -> bool:
    if has_node := try_peek(queue, element, priority):
        dequeue(queue)
    return has_node


@Checked(queue)(f"PriorityQueue({_NODES} items, IComparer<TPriority>? comparer = null)")
def create_from(type: Type, items: Value, comparer: Value) -> PriorityQueue:
    created = PriorityQueue(type, comparer)
    created.nodes = [item.fields for item in collect(items)]
    for place in reversed(range(len(created.nodes))):
        created.sink(place)
    return created


@queue.member("PriorityQueue(int initialCapacity, IComparer<TPriority> comparer = null)")
def create_with_capacity(type: Type, capacity: int, comparer: Value) -> PriorityQueue:
    non_negative(capacity, "initialCapacity")
    return PriorityQueue(type, comparer)


queue.member("PriorityQueue()", "PriorityQueue(IComparer<TPriority> comparer)")(PriorityQueue)
queue.member("int Count { get; }")(lambda queue: len(queue.nodes))
queue.member("void Clear()")(lambda queue: queue.nodes.clear())
queue.member(f"{_NODES} UnorderedItems {{ get; }}")(
    lambda queue: Deferred(queue.node_type, lambda: (Tuple(queue.node_type, node).copy() for node in queue.nodes))
)
