"""Finding the repeats in a long list."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct

_LONGEST_PERIOD = 80


class Stretch(Struct, frozen=True):
    """The `period` items from `start`, which come `times` times in a row."""

    start: int
    period: int
    times: int


def stretches(keys: Sequence[Hashable]) -> Iterator[Stretch]:
    """Splits `keys` into stretches, in order. A pattern must come three times to be worth folding."""
    numbers: dict[Hashable, int] = {}
    items = [numbers.setdefault(key, len(numbers)) for key in keys]
    start = 0
    while start < len(items):
        stretch = _repeat_at(items, start)
        yield stretch
        start += stretch.period * stretch.times


def _repeat_at(items: list[int], start: int) -> Stretch:
    for period in range(1, min(_LONGEST_PERIOD, (len(items) - start) // 3) + 1):
        if items[start] == items[start + period] == items[start + 2 * period]:
            pattern, times = items[start : start + period], 1
            while items[start + times * period : start + (times + 1) * period] == pattern:
                times += 1
            if times >= 3:
                return Stretch(start, period, times)
    return Stretch(start, 1, 1)
