"""Which code can reach an object, such as a queue or a completion source, that the paste makes."""

from movenext import syntax
from movenext.analysis.outline import Outline
from movenext.semantics.types import StandInType

OFFERED = ("public", "internal")
"""The modifiers that let other files use a member."""


def uses_of(outline: Outline, made: syntax.Node) -> list[syntax.Expression]:
    """The mentions of the variable or property that `made` is put in."""
    storage = outline.parent(made)
    if isinstance(storage, syntax.Assignment):
        return outline.mentions_of(outline.symbol_of(storage.target))
    return outline.mentions(storage) if isinstance(storage, syntax.Declarator | syntax.PropertyDeclaration) else []


def escapes(outline: Outline, made: syntax.Node) -> bool:
    """Whether the object is put in a public field, or given to something undeclared."""
    owner = outline.function_of(made).node
    if isinstance(owner, syntax.FieldDeclaration | syntax.PropertyDeclaration):
        if not owner.modifiers.isdisjoint(OFFERED):
            return True
    return any(_is_given_away(outline, each) for each in (made, *uses_of(outline, made)))


def _is_given_away(outline: Outline, value: syntax.Node) -> bool:
    store = outline.parent(value)
    if not (isinstance(store, syntax.Assignment) and store.value is value):
        return (call := outline.receiving_call(value)) is not None and outline.is_stand_in(call)
    if isinstance(initializer := outline.parent(store), syntax.Initializer):
        return isinstance(outline.type_of(outline.parent(initializer)), StandInType)
    return isinstance(store.target, syntax.MemberAccess) and outline.is_stand_in(store.target)


def stays_in(outline: Outline, variable: syntax.Declarator) -> bool:
    """Whether the variable is a local whose value is never handed on."""
    is_local = not isinstance(outline.parent(variable), syntax.FieldDeclaration)
    return is_local and all(
        isinstance(outline.parent(each), syntax.MemberAccess) for each in outline.mentions(variable)
    )


def call_on(outline: Outline, use: syntax.Node) -> syntax.Invocation | None:
    """As in `queue.Add(item)` and `channel.Writer.TryWrite(item)`."""
    user = outline.parent(use)
    while isinstance(user, syntax.MemberAccess):
        user = outline.parent(user)
    return user if isinstance(user, syntax.Invocation) else None
