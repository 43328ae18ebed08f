"""Storage for the immutable collections. A changed copy shares nearly everything with its original."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, Self

from movenext.library.collections.enumerables import Collection
from movenext.library.collections.lists import List
from movenext.library.collections.tables import Entry, Table
from movenext.semantics.types import Type
from movenext.values.equality import key_of
from movenext.values.objects import Value
from movenext.values.strand import reserve

_CHUNK = 1024
_LEVELS, _BITS = 3, 5


class ChunkedList(List):
    """A persistent list.

    A change copies one chunk and the list of chunks. The chunks are joined only on demand, once.
    """

    def __init__(self, type: Type, element: Type, chunks: list[list[Value]]) -> None:
        Collection.__init__(self, type, element)
        self._chunks = chunks
        self._starts = [0, *accumulate(map(len, chunks))]

    @classmethod
    def of(cls, list: List) -> "ChunkedList":
        if isinstance(list, ChunkedList):
            return list
        return cls(list.type, list.element, [list.items[at : at + _CHUNK] for at in range(0, list.count, _CHUNK)])

    @cached_property
    def items(self) -> list[Value]:  # type: ignore[override]
        return [*chain.from_iterable(self._chunks)]

    @property
    def count(self) -> int:
        return self._starts[-1]

    def advance(self, position: int) -> tuple[int, Value] | None:
        if position >= self.count:
            return None
        at = bisect_right(self._starts, position) - 1
        return position + 1, self._chunks[at][position - self._starts[at]]

    def spliced(self, index: int, removed: int, *added: Value) -> "ChunkedList":
        """With at most one item removed, at an index that is in range."""
        reserve(self.count + len(added))
        at = max(0, min(bisect_right(self._starts, index), len(self._chunks)) - 1)
        chunk, offset = self._chunks[at] if self._chunks else [], index - self._starts[at]
        chunk = [*chunk[:offset], *added, *chunk[offset + removed :]]
        parts = [chunk[: _CHUNK // 2], chunk[_CHUNK // 2 :]] if len(chunk) > _CHUNK else [chunk] if chunk else []
        return ChunkedList(self.type, self.element, [*self._chunks[:at], *parts, *self._chunks[at + 1 :]])


class TrieTable(Table):
    """A hash trie, whose changes copy the path to one leaf. Each leaf holds entries with their rank in the order."""

    def __init__(self, comparer: Value = None, is_in_key_order: bool = False) -> None:
        self.comparer, self.count, self.version = comparer, 0, 0
        self._is_in_key_order = is_in_key_order
        self._root: dict[Any, Any] = {}

    @cached_property
    def entries(self) -> list[Entry | None]:  # type: ignore[override]
        return [entry for _, entry in sorted(_leaves(self._root, _LEVELS), key=lambda ranked: ranked[0])]

    def _ranked(self, key: Hashable) -> tuple[Value, Entry] | None:
        node = self._root
        for step in _path(key):
            node = node.get(step, {})
        return node.get(key)

    def _store(self, key: Hashable, ranked: tuple[Value, Entry] | None) -> None:
        node = self._root = dict(self._root)
        for step in _path(key):
            node[step] = dict(node.get(step, ()))
            node = node[step]
        self.count += (ranked is not None) - (node.pop(key, None) is not None)
        if ranked:
            node[key] = ranked
        self.version += 1
        vars(self).pop("entries", None)

    def find(self, key: Value) -> Entry | None:
        ranked = self._ranked(key_of(key, self.comparer))
        return ranked and ranked[1]

    def add(self, key: Value, value: Value = None) -> Entry | None:
        if ranked := self._ranked(hashed := key_of(key, self.comparer)):
            return ranked[1]
        reserve(self.count + 1)
        self._store(hashed, (key if self._is_in_key_order else self.version, [key, value]))
        return None

    def put(self, key: Value, value: Value) -> None:
        if self.add(key, value) and (ranked := self._ranked(hashed := key_of(key, self.comparer))):
            self._store(hashed, (ranked[0], [ranked[1][0], value]))

    def remove(self, key: Value) -> Entry | None:
        if entry := self.find(key):
            self._store(key_of(key, self.comparer), None)
        return entry

    def clear(self) -> None:
        self._root, self.count, self.entries = {}, 0, []

    def copy(self) -> Self:
        twin = type(self)()
        vars(twin).update(vars(self))
        return twin


def _path(key: Hashable) -> list[int]:
    code = hash(key)
    return [code >> level * _BITS & (1 << _BITS) - 1 for level in range(_LEVELS)]


def _leaves(node: dict[Any, Any], depth: int) -> Iterator[tuple[Value, Entry]]:
    for child in node.values():
        yield from _leaves(child, depth - 1) if depth else (child,)
