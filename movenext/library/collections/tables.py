"""Where dictionaries and sets keep their entries, in the order in which .NET enumerates them."""

from collections.abc import Hashable
from typing import Self, TypeAlias

from movenext.library.collections.sorting import binary_search
from movenext.values.equality import comparison_of, key_of
from movenext.values.objects import Value
from movenext.values.strand import current_strand, reserve
from movenext.values.unknown import Unknown

Entry: TypeAlias = list[Value]
"""A key and its value."""


class Table:
    def __init__(self, comparer: Value = None) -> None:
        self.comparer = comparer
        self.entries: list[Entry | None] = []
        self.count = 0
        self.version = 0

    def find(self, key: Value) -> Entry | None:
        raise NotImplementedError

    def add(self, key: Value, value: Value = None) -> Entry | None:
        """If the key is there already, changes nothing and returns its entry."""
        raise NotImplementedError

    def remove(self, key: Value) -> Entry | None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def copy(self) -> Self:
        raise NotImplementedError

    def put(self, key: Value, value: Value) -> None:
        if entry := self.add(key, value):
            entry[1] = value

    def advance(self, position: int) -> tuple[int, Entry] | None:
        while position < len(self.entries):
            position += 1
            if entry := self.entries[position - 1]:
                return position, entry
        return None


class HashTable(Table):
    """A hash table in which a new entry takes the most recently freed slot.

    Removing does not disturb an enumeration.
    """

    def __init__(self, comparer: Value = None) -> None:
        super().__init__(comparer)
        self._places: dict[Hashable, int] = {}
        self._free: list[int] = []
        self._has_had_an_unknown = False

    def find(self, key: Value) -> Entry | None:
        place = self._places.get(key_of(key, self.comparer))
        if place is None and self._has_had_an_unknown and self.count:
            current_strand().undecided_comparisons += 1
        return None if place is None else self.entries[place]

    def add(self, key: Value, value: Value = None) -> Entry | None:
        vacant = self._free[-1] if self._free else len(self.entries)
        place = self._places.setdefault(key_of(key, self.comparer), vacant)
        if place != vacant:
            return self.entries[place]
        self._has_had_an_unknown |= isinstance(key, Unknown)
        if self._free:
            self.entries[self._free.pop()] = [key, value]
        else:
            reserve(place + 1)
            self.entries.append([key, value])
        self.count += 1
        self.version += 1
        return None

    def remove(self, key: Value) -> Entry | None:
        place = self._places.pop(key_of(key, self.comparer), None)
        if place is None:
            return None
        entry, self.entries[place] = self.entries[place], None
        self._free.append(place)
        self.count -= 1
        return entry

    def clear(self) -> None:
        self.entries, self._places, self._free, self.count = [], {}, [], 0


class SortedTable(Table):
    def __init__(self, comparer: Value = None) -> None:
        super().__init__(comparer)
        self.compare = comparison_of(comparer)

    def search(self, key: Value) -> int:
        return binary_search(self.entries, key, lambda entry, key: self.compare(entry[0], key))

    def find(self, key: Value) -> Entry | None:
        place = self.search(key)
        return self.entries[place] if place >= 0 else None

    def add(self, key: Value, value: Value = None) -> Entry | None:
        if (place := self.search(key)) >= 0:
            return self.entries[place]
        reserve(self.count + 1)
        self.entries.insert(~place, [key, value])
        self._changed()
        return None

    def remove(self, key: Value) -> Entry | None:
        if (place := self.search(key)) < 0:
            return None
        entry = self.entries.pop(place)
        self._changed()
        return entry

    def put(self, key: Value, value: Value) -> None:
        super().put(key, value)
        self._changed()

    def clear(self) -> None:
        self.entries = []
        self._changed()

    def _changed(self) -> None:
        self.count = len(self.entries)
        self.version += 1
