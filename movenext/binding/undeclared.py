"""Telling a misspelled member from one that the paste leaves out, and handing the latter to `standins`."""

from collections.abc import Sequence
from functools import partial

from movenext import frameworks, syntax
from movenext.binding.rules.candidates import Given
from movenext.binding.rules.conversions import convert
from movenext.binding.rules.members import is_fully_known
from movenext.binding.scopes import Scope
from movenext.binding.type_names import resolve_type
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Default, This
from movenext.semantics.hierarchy import ancestors, is_value_type, lineage
from movenext.semantics.tree import Expression
from movenext.semantics.types import NamedType, StandInType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

_STATEFUL_BASES = tuple(name for each in frameworks.ALL for name in each.stateful_bases)


def read_undeclared(
    node: syntax.Node,
    receiver: Expression | None,
    name: str,
    scope: Scope,
    owner: Type | None = None,
    type_arguments: tuple[Type, ...] = (),
) -> Expression:
    resolve = partial(resolve_type, scope=scope)
    receiver = receiver or _inherited_from(node, owner, scope)
    return scope.compilation.stand_ins.read(node, receiver, name, resolve, owner, type_arguments)


def call_undeclared(
    node: syntax.Node,
    receiver: Expression | None,
    name: str,
    given: Sequence[Given],
    scope: Scope,
    owner: Type | None = None,
    type_arguments: tuple[Type, ...] = (),
) -> Expression:
    resolve = partial(resolve_type, scope=scope)
    receiver = receiver or _inherited_from(node, owner, scope)
    return scope.compilation.stand_ins.call(node, receiver, name, given, resolve, owner, type_arguments)


def _inherited_from(node: syntax.Node, owner: Type | None, scope: Scope) -> Expression | None:
    """In a database context, a bare `Set<T>()` belongs to that one context, whose operations must not overlap."""
    if owner or not (scope.container and scope.enclosing_function and scope.function.has_this):
        return None
    own = scope.container.type
    is_context = any(
        isinstance(base, StandInType) and (base.name or "").endswith(_STATEFUL_BASES) for base in lineage(own)
    )
    return This(node.span, own, is_implicit=True) if is_context else None


def omitted_value(span: Span, name: str, type: Type, scope: Scope) -> Expression:
    """What stands for code that the paste left out, such as the rest of a body."""
    if is_value_type(type):
        return Default(span, type)
    return convert(read_undeclared(syntax.Name(span, name), None, name, scope), type)


def reject_misspelling(span: Span, type: Type, name: str, scope: Scope, *, is_static: bool, is_invoked: bool) -> None:
    """Raises only where the member cannot exist."""
    is_threading = (
        is_static and isinstance(type, NamedType) and type.definition.namespace.startswith("System.Threading")
    )
    if not (scope.compilation.is_loose and (is_threading or is_fully_known(type))):
        return
    from difflib import get_close_matches

    definitions = (ancestor.definition for ancestor in ancestors(type) if isinstance(ancestor, NamedType))
    names = [each for definition in definitions for each in definition.member_names() if each.isidentifier()]
    nearest = next(iter(get_close_matches(name, names, 1)), None)
    is_similar = nearest is not None and sorted(nearest.lower()) == sorted(name.lower())
    if is_threading and type != core.TASK and not is_similar:
        return
    if is_invoked and not is_static and not is_similar and may_import_extensions(scope):
        return
    hint = f"; did you mean {nearest}?" if nearest and nearest != name else ""
    raise SpanError(span, f"{display(type)} has no member named {name}{hint}", "CS0117" if is_static else "CS1061")


def may_import_extensions(scope: Scope) -> bool:
    """A file that is part of a project sees extension methods from the project's other files."""
    imports = scope.imports
    return bool(imports.namespace) or any(not name.startswith("System") for name in imports.namespaces)
