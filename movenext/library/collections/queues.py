"""`Queue<T>` and `Stack<T>`."""

from collections.abc import Callable

from movenext.library.collections.enumerables import Collection, arguments_of, declare_enumerator
from movenext.library.collections.interfaces import GENERIC
from movenext.library.collections.lists import check_capacity, declare_collection, to_array
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import Checked
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.equality import equals
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Reference, Value, copied
from movenext.values.sequences import collect
from movenext.values.strand import reserve


class Buffer(Collection):
    """It enumerates its items in the order in which they will be taken."""

    def __init__(self, type: Type, element: Type, items: list[Value]) -> None:
        super().__init__(type, element)
        self.items = items
        self.taken = 0
        """How many items at the start of `items` a queue has given out."""

    @property
    def count(self) -> int:
        return len(self.items) - self.taken

    def put(self, item: Value) -> None:
        reserve(self.count + 1)
        self.items.append(item)
        self.version += 1

    def take(self) -> Value:
        raise NotImplementedError

    def clear(self) -> None:
        self.items, self.taken = [], 0
        self.version += 1

    def try_peek(self, result: Reference) -> bool:
        step = self.advance(0)
        result.set(copied(step[1]) if step else default_of(self.element))
        return self.count > 0

    def try_take(self, result: Reference) -> bool:
        if has_item := self.try_peek(result):
            self.take()
        return has_item


class Queue(Buffer):
    def advance(self, position: int) -> tuple[int, Value] | None:
        return (position + 1, self.items[self.taken + position]) if position < self.count else None

    def take(self) -> Value:
        item = self.items[self.taken]
        self.taken += 1
        self.version += 1
        if self.taken > self.count:
            self.items, self.taken = self.items[self.taken :], 0
        return item


class Stack(Buffer):
    def advance(self, position: int) -> tuple[int, Value] | None:
        return (position + 1, self.items[~position]) if position < self.count else None

    def take(self) -> Value:
        self.version += 1
        return self.items.pop()


def declare_buffer(owner: LibraryType, make: Callable[[Type, Type, list[Value]], Buffer], put: str, take: str) -> None:
    name = owner.definition.name
    Checked(owner)(f"{name}()", f"{name}(IEnumerable<T> collection)")(
        lambda type, items=(): make(type, arguments_of(type, owner)[0], collect(items))
    )
    declare_collection(owner, "T")
    owner.member(f"void {put}(T item)")(Buffer.put)
    owner.member(f"bool Try{take}(out T result)")(Buffer.try_take)
    owner.member("bool TryPeek(out T result)")(Buffer.try_peek)
    owner.member("void Clear()")(Buffer.clear)
    owner.member("T[] ToArray()")(to_array)


def _declare(name: str, make: Callable[[Type, Type, list[Value]], Buffer], put: str, take: str) -> None:
    owner = declare(GENERIC, f"class {name}<T> : IReadOnlyCollection<T>, ICollection")

    def not_empty(buffer: Buffer) -> Buffer:
        if not buffer.count:
            raise thrown(INVALID_OPERATION, f"{name} empty.")
        return buffer

    @owner.member(f"{name}(int capacity)")
    def create(type: Type, capacity: int) -> Buffer:
        check_capacity(capacity)
        return make(type, arguments_of(type, owner)[0], [])

    declare_buffer(owner, make, put, take)
    declare_enumerator(owner, "T")
    owner.member(f"T {take}()")(lambda buffer: not_empty(buffer).take())
    owner.member("T Peek()")(lambda buffer: next(iter(not_empty(buffer))))
    owner.member("bool Contains(T item)")(lambda buffer, item: any(equals(held, item) for held in buffer))


_declare("Queue", Queue, "Enqueue", "Dequeue")
_declare("Stack", Stack, "Push", "Pop")
