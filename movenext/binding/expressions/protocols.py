"""The calls that `foreach`, `using` and `lock` imply, found by the shape of a type."""

from movenext.binding.expressions.awaits import await_value
from movenext.binding.expressions.indexing import reject_inline_array
from movenext.binding.expressions.members import read_member
from movenext.binding.expressions.method_groups import call_on, call_static, methods_of
from movenext.binding.rules.candidates import Given
from movenext.binding.rules.conversions import cast, convert
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.members import has_unknown_ancestor, is_fully_known
from movenext.binding.scopes import Scope
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import As, Call, ConditionalAccess, Conversion, Default, Enumeration
from movenext.semantics.hierarchy import (
    ancestor_of,
    is_nullable,
    is_reference_type,
    is_value_type,
    library_name,
    without_nullable,
)
from movenext.semantics.symbols import Method, TypeDefinition
from movenext.semantics.tree import Expression, Formula
from movenext.semantics.types import ArrayType, NamedType, StandInType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


def enumeration_of(collection: Expression, scope: Scope, await_span: Span | None = None) -> Enumeration:
    """With `await_span` it is for `await foreach`, whose awaits are placed there."""
    span, is_async = await_span or collection.span, await_span is not None

    def get_enumerator(value: Expression) -> Expression:
        if enumerator := _get_enumerator(span, value, is_async, scope):
            return enumerator
        if not is_guessed(collection):
            _reject_collection(collection, is_async, scope)
        sequence = scope.compilation.stand_ins.enumerable(value, is_async)
        return _required(_get_enumerator(span, sequence, is_async, scope), span, value, "enumerator")

    def move_next(enumerator: Expression) -> Expression:
        name = "MoveNextAsync" if is_async else "MoveNext"
        call = _required(call_on(span, enumerator, name, [], scope), span, enumerator, name)
        return convert(await_value(span, call, scope) if is_async else call, core.BOOL)

    def current(enumerator: Expression) -> Expression:
        item = _required(read_member(span, enumerator, "Current", scope), span, enumerator, "Current")
        if isinstance(collection.type, ArrayType) and item.type != collection.type.element:
            return Conversion(span, collection.type.element, item, "cast")
        return item

    getter = formula_of(span, get_enumerator, collection.type)
    type = getter.body.type
    is_disposable = _dispose(span, Default(span, type), is_async, scope) is not None
    dispose = disposal(span, type, is_async, scope) if is_disposable else None
    if dispose is None and not is_async and _may_have_subclasses(type):
        dispose = _disposal_if_disposable(span, type, scope)
    return Enumeration(getter, formula_of(span, move_next, type), formula_of(span, current, type), dispose)


def _may_have_subclasses(type: Type) -> bool:
    return isinstance(type, NamedType) and is_reference_type(type) and "sealed" not in type.definition.modifiers


def _disposal_if_disposable(span: Span, type: Type, scope: Scope) -> Formula:
    """`(enumerator as IDisposable)?.Dispose()`"""
    disposable = catalog.definition("IDisposable").type
    call = disposal(span, disposable, False, scope)
    return formula_of(
        span,
        lambda value: ConditionalAccess(span, core.VOID, As(span, disposable, value), call.parameters[0], call.body),
        type,
    )


def _required(found: Expression | None, span: Span, enumerator: Expression, name: str) -> Expression:
    if found is None:
        raise SpanError(span, f"{display(enumerator.type)} has no {name}, so it cannot be an enumerator", "CS0202")
    return found


def _get_enumerator(span: Span, collection: Expression, is_async: bool, scope: Scope) -> Expression | None:
    if isinstance(collection.type, StandInType):
        return None
    if is_nullable(collection.type):
        collection = cast(collection, without_nullable(collection.type), span)
    name = "GetAsyncEnumerator" if is_async else "GetEnumerator"
    interfaces = [("IAsyncEnumerable", 1)] if is_async else [("IEnumerable", 1), ("IEnumerable", 0)]
    seen = (ancestor_of(collection.type, catalog.definition(*interface)) for interface in interfaces)
    interface = next(filter(None, seen), None)
    # An array inherits the non-generic method, but is enumerated as what it holds.
    if interface and (isinstance(collection.type, ArrayType) or not methods_of(collection.type, name)):
        collection = convert(collection, interface)
    return call_on(span, collection, name, [], scope)


def _reject_collection(collection: Expression, is_async: bool, scope: Scope) -> None:
    type = collection.type
    reject_inline_array(collection.span, type)
    if _get_enumerator(collection.span, collection, not is_async, scope):
        advice, code = ("foreach, without await", "CS8415") if is_async else ("await foreach", "CS8414")
        raise SpanError(collection.span, f"{display(type)} is enumerated with {advice}", code)
    if not has_unknown_ancestor(type):
        hint = "; await it first" if library_name(type) in ("Task", "ValueTask") else ""
        raise SpanError(
            collection.span, f"{display(type)} cannot be enumerated{hint}", "CS8411" if is_async else "CS1579"
        )


def disposal(span: Span, type: Type, is_async: bool, scope: Scope, is_type_guessed: bool = False) -> Formula:
    def dispose(resource: Expression) -> Expression:
        call = _dispose(span, resource, is_async, scope) or _dispose_unknown(span, resource, is_async, scope)
        return await_value(span, call, scope) if is_async else call

    return formula_of(span, dispose, without_nullable(type), are_guessed=is_type_guessed)


def _dispose(span: Span, resource: Expression, is_async: bool, scope: Scope) -> Expression | None:
    type = resource.type
    name = "DisposeAsync" if is_async else "Dispose"
    interface = catalog.definition("IAsyncDisposable" if is_async else "IDisposable")
    implements = ancestor_of(type, interface) is not None
    is_ref_struct = isinstance(type, NamedType) and "ref" in type.definition.modifiers
    is_explicit = isinstance(type, NamedType) and any(
        not isinstance(member, TypeDefinition) and member.name == name and member.explicit_interface
        for member in type.definition.declared
    )
    if methods_of(type, name) and (is_async or is_ref_struct or (implements and not is_explicit)):
        return call_on(span, resource, name, [], scope)
    if not implements:
        return None
    if is_value_type(type):
        # Boxing would dispose a copy.
        method = interface.members(name)[0]
        assert isinstance(method, Method)
        return Call(span, method.return_type, resource, method, interface.type)
    return call_on(span, convert(resource, interface.type), name, [], scope)


def _dispose_unknown(span: Span, resource: Expression, is_async: bool, scope: Scope) -> Expression:
    type = resource.type
    is_bare_interface = library_name(type) in ("IDisposable", "IAsyncDisposable")
    is_known = (
        is_bare_interface or is_fully_known(type) or (type in core.KEYWORD_TYPES.values() and type != core.OBJECT)
    )
    if is_known and not is_guessed(resource):
        if _dispose(span, resource, not is_async, scope):
            advice, code = ("using, without await", "CS8417") if is_async else ("await using", "CS8418")
            raise SpanError(span, f"{display(type)} is disposed with {advice}", code)
        raise SpanError(span, f"{display(type)} is not disposable", "CS8410" if is_async else "CS1674")
    return scope.compilation.stand_ins.dispose(resource, is_async)


def locking(span: Span, gate: Expression, scope: Scope) -> tuple[Formula, Formula]:
    """The calls that enter and exit the lock."""
    type = gate.type
    if is_value_type(type) and not is_guessed(gate):
        raise SpanError(span, f"a lock needs a reference type, and {display(type)} is a value type", "CS0185")

    def formula(name: str) -> Formula:
        def call(gate: Expression) -> Expression:
            if library_name(type) == "Lock":
                found = call_on(span, gate, name, [], scope)
            else:
                found = call_static(span, catalog.definition("Monitor").type, name, [Given(gate)], scope)
            assert found
            return found

        return formula_of(span, call, type)

    return formula("Enter"), formula("Exit")
