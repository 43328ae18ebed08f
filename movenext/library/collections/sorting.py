"""Sorting. `Array.Sort` and `List<T>.Sort` are not stable, so the order of equal items takes .NET's own algorithm."""

from collections.abc import Callable, Sequence
from functools import cmp_to_key

from movenext.values.equality import Comparison, compare
from movenext.values.exceptions import INVALID_OPERATION, Catching, thrown
from movenext.values.objects import Value

_SMALL_PARTITION = 16


def _sorts_natively(items: list[Value], comparison: Comparison) -> bool:
    kinds = set(map(type, items))
    return comparison is compare and len(kinds) == 1 and issubclass(kinds.pop(), int | str)


def _comparing(sort: Callable[[], None]) -> None:
    with Catching() as caught:
        sort()
    if caught.exception:
        raise thrown(INVALID_OPERATION, "Failed to compare two elements in the array.", caught.exception)


def stable_order(positions: list[int], keys: list[Value], comparison: Comparison, descending: bool) -> None:
    """Sorts `positions` by the keys at them."""
    if _sorts_natively(keys, comparison):
        positions.sort(key=keys.__getitem__, reverse=descending)
    else:
        rank = cmp_to_key(comparison)
        _comparing(lambda: positions.sort(key=lambda position: rank(keys[position]), reverse=descending))


def introsort(items: list[Value], comparison: Comparison) -> list[Value]:
    if _sorts_natively(items, comparison):
        items.sort()
    else:
        _comparing(lambda: _Introsort(items, comparison).sort(0, len(items) - 1, 2 * len(items).bit_length()))
    return items


class _Introsort:
    """Quicksort on a median of three, with insertion sort for small parts and heapsort when it goes too deep."""

    def __init__(self, items: list[Value], comparison: Comparison) -> None:
        self.items = items
        self.compare = comparison

    def sort(self, low: int, high: int, depth: int) -> None:
        while high - low >= _SMALL_PARTITION and depth:
            depth -= 1
            pivot = self._partition(low, high)
            self.sort(pivot + 1, high, depth)
            high = pivot - 1
        if high - low == 1:
            self._order(low, high)
        elif high - low == 2:
            self._order_three(low, low + 1, high)
        elif high - low < _SMALL_PARTITION:
            self._insertion_sort(low, high)
        else:
            self._heapsort(low, high)

    def _swap(self, first: int, second: int) -> None:
        self.items[first], self.items[second] = self.items[second], self.items[first]

    def _order(self, first: int, second: int) -> None:
        if self.compare(self.items[first], self.items[second]) > 0:
            self._swap(first, second)

    def _order_three(self, low: int, middle: int, high: int) -> None:
        self._order(low, middle)
        self._order(low, high)
        self._order(middle, high)

    def _partition(self, low: int, high: int) -> int:
        items, middle = self.items, (low + high) // 2
        self._order_three(low, middle, high)
        pivot = items[middle]
        self._swap(middle, high - 1)
        left, right = low, high - 1
        while left < right:
            left, right = left + 1, right - 1
            while left < high - 1 and self.compare(items[left], pivot) < 0:
                left += 1
            while right > low and self.compare(pivot, items[right]) < 0:
                right -= 1
            if left < right:
                self._swap(left, right)
        self._swap(left, high - 1)
        return left

    def _insertion_sort(self, low: int, high: int) -> None:
        for position in range(low + 1, high + 1):
            while position > low and self.compare(self.items[position], self.items[position - 1]) < 0:
                self._swap(position, position - 1)
                position -= 1

    def _heapsort(self, low: int, high: int) -> None:
        size = high - low + 1
        for parent in reversed(range(size // 2)):
            self._sift_down(low, parent, size)
        for last in range(size - 1, 0, -1):
            self._swap(low, low + last)
            self._sift_down(low, 0, last)

    def _sift_down(self, low: int, parent: int, size: int) -> None:
        while (child := 2 * parent + 1) < size:
            if child + 1 < size and self.compare(self.items[low + child], self.items[low + child + 1]) < 0:
                child += 1
            if self.compare(self.items[low + parent], self.items[low + child]) >= 0:
                return
            self._swap(low + parent, low + child)
            parent = child


def binary_search(items: Sequence[Value], value: Value, comparison: Comparison) -> int:
    """The index of `value`, or the complement of where it would go."""
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        order = comparison(items[middle], value)
        if order == 0:
            return middle
        low, high = (middle + 1, high) if order < 0 else (low, middle - 1)
    return ~low
