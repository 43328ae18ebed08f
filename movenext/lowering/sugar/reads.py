"""The patterns of one `switch` or `is` read each member of their input at most once, when the first of them needs it.

    shape is { Sides: 3 } or { Sides: 4 }

tests `sides is 3`, and then `sides is 4`, each after

    hasSides || (hasSides = (sides = shape.Sides) is var _)
"""

from collections import Counter
from collections.abc import Hashable

from movenext.lowering.sugar.steps import Steps
from movenext.semantics import core
from movenext.semantics.expressions import Call, FieldAccess, PropertyAccess
from movenext.semantics.symbols import Member, Method, Property, Variable
from movenext.semantics.tree import Expression
from movenext.semantics.types import Type
from movenext.source.text import NOWHERE

Path = tuple[Hashable, ...]
"""The members and positions that lead from the input to a part of it."""


class Reads:
    """The member reads of some patterns. They are only counted until `share` is called."""

    def __init__(self, steps: Steps, has_guards: bool) -> None:
        self._steps = steps
        self._has_guards = has_guards
        self._counts: Counter[Path] = Counter()
        self._shared: dict[Path, list[Variable]] | None = None

    def share(self) -> bool:
        """Starts sharing the repeated reads, and tells whether there are any."""
        self._shared = {path: [] for path, count in self._counts.items() if count > 1}
        return bool(self._shared)

    def kept(self, path: Path, read: Expression, types: tuple[Type, ...]) -> list[Variable]:
        """If `read` is shared: a flag that tells whether it has been made, and a variable for each of its results."""
        member = member_of(read)
        if self._shared is None:
            self._counts[path] += _runs_users_code(member) or (self._has_guards and _can_change(member))
            return []
        if path in self._shared and not self._shared[path]:
            f = self._steps
            name = member.name if type(member) is Property and not member.parameters else "Part"
            flag = f.temporary(f"has{name}", core.BOOL)
            results = [f.temporary(name[0].lower() + name[1:], type) for type in types]
            self._shared[path] = [flag, *results]
            self._steps.locals += self._shared[path]
            self._steps.statements += [
                f.assign(flag, f.literal(False)),
                *(f.assign(r, f.default(r.type)) for r in results),
            ]
        return self._shared.get(path, [])


def member_of(read: Expression) -> Member | None:
    match read:
        case PropertyAccess(property=member) | FieldAccess(field=member) | Call(method=member):
            return member
    return None


def _runs_users_code(member: Member | None) -> bool:
    method = member.getter if type(member) is Property else member
    if type(method) is not Method or method.container.origin == "library" or method.span == NOWHERE:
        return False
    return method.backing is None or not method.modifiers.isdisjoint(("virtual", "override"))


def _can_change(member: Member | None) -> bool:
    """Whether a `when` guard could change the value that is read."""
    if member is None or member.container.kind == "struct" or type(member) is Method:
        return False
    if type(member) is Property:
        return member.setter is not None and "init" not in member.setter.modifiers
    return "readonly" not in member.modifiers
