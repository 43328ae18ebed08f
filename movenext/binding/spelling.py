"""Whether one name is a misspelling of another."""

from collections.abc import Iterable

_Group = tuple[int, str, str]
"""The names of one length that have a given first letter, or a given last one."""


class Names:
    """Finds those that are spelled almost like a given one, without comparing it with them all.

    Two names that are one typo apart differ in length by at most one, and share their first or their last letter.
    They become the same once a letter is dropped from either or both.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._groups: dict[_Group, list[str]] = {}
        self._indexes: dict[_Group, dict[str, list[str]]] = {}
        for name in set(names):
            for group in _groups(name, len(name)):
                self._groups.setdefault(group, []).append(name)

    def like(self, written: str) -> set[str]:
        near = (group for change in (-1, 0, 1) for group in _groups(written, len(written) + change))
        indexes = [self._index(group) for group in near if group in self._groups]
        return {name for index in indexes for variant in _variants(written) for name in index.get(variant, ())} - {
            written
        }

    def _index(self, group: _Group) -> dict[str, list[str]]:
        """The group's names, by each of their variants."""
        if group not in self._indexes:
            index = self._indexes[group] = {}
            for name in self._groups[group]:
                for variant in _variants(name):
                    index.setdefault(variant, []).append(name)
        return self._indexes[group]


def is_typo(written: str, meant: str) -> bool:
    """Two letters change places, or one is doubled or not doubled, which hardly ever makes another name."""
    extra, lacking, at = _difference(written, meant)
    if len(extra) == 2:
        return extra.isalpha() and extra.islower() and extra == lacking[::-1]
    letter = extra + lacking
    return len(letter) == 1 and letter.islower() and letter != "s" and at > 0 and written[at - 1] == letter


def is_near_miss(written: str, meant: str) -> bool:
    """A typo, or one lower-case letter added, dropped or replaced. A digit, a capital or a plural is none."""
    extra, lacking, at = _difference(written, meant)
    changed = extra + lacking
    is_plural = changed == "s" and not written[at + len(extra) :][:1].islower()
    is_one_letter = len(extra) <= 1 and len(lacking) <= 1 and changed.isalpha() and changed.islower()
    return (is_one_letter and not is_plural) or is_typo(written, meant)


def _groups(name: str, length: int) -> tuple[_Group, _Group]:
    return (length, name[:1].lower(), ""), (length, "", name[-1:].lower())


def _variants(name: str) -> set[str]:
    name = name.lower()
    return {name[:at] + name[at + 1 :] for at in range(len(name) + 1)}


def _difference(one: str, other: str) -> tuple[str, str, int]:
    """What is left of each without the start and the end that they share, and where that begins."""
    start = _shared_length(one, other)
    end = _shared_length(one[start:][::-1], other[start:][::-1])
    return one[start : len(one) - end], other[start : len(other) - end], start


def _shared_length(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
