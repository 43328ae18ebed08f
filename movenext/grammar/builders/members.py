"""Fields, methods, properties and the other members of a type."""

from typing import Any

from msgspec import Struct

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, items_of, over
from movenext.grammar.builders.signatures import Head
from movenext.grammar.tokens import Token, syntax_error
from movenext.source.text import Span


class Body(Struct):
    """A member's code, with a span that takes in the `=>` and `;`."""

    span: Span
    code: s.Block | s.Expression | None


def block_body(block: s.Block) -> Body:
    return Body(block.span, block)


def expression_body(arrow: Token, value: s.Expression, semicolon: Token) -> Body:
    return Body(over(arrow, semicolon), value)


def no_body(semicolon: Token) -> Body:
    return Body(semicolon.span, None)


def _name_span(name: s.NamedType) -> Span:
    """The last part of a member's name, which has a qualifier if it implements an interface explicitly."""
    if name.type_arguments or name.alias:
        raise syntax_error(name.span, "this is not a valid name for a member")
    return Span(name.span.end - len(name.name), name.span.end) if name.qualifier else name.span


def field(
    head: Head, _marker: Token, type: s.TypeSyntax, declarators: list[s.Declarator], semicolon: Token
) -> s.FieldDeclaration:
    if "fixed" not in head.modifiers and any(declarator.buffer_size for declarator in declarators):
        raise syntax_error(declarators[0].span, "an array is declared with brackets after its type, as in 'int[] a'")
    return s.FieldDeclaration(head.over(type, semicolon), head.attributes, head.modifiers, type, tuple(declarators))


def method(
    head: Head,
    _marker: Token,
    return_type: s.TypeSyntax,
    name: s.NamedType,
    type_parameters: Enclosed | None,
    parameters: Enclosed,
    constraints: tuple[s.ConstraintClause, ...],
    body: Body,
) -> s.MethodDeclaration:
    return s.MethodDeclaration(
        head.over(return_type, body),
        head.attributes,
        head.modifiers,
        return_type,
        name.qualifier,
        name.name,
        _name_span(name),
        items_of(type_parameters),
        parameters.items,
        constraints,
        body.code,
    )


def constructor(
    head: Head,
    _marker: Token,
    name: Token,
    parameters: Enclosed,
    initializer: s.ConstructorInitializer | None,
    body: Body,
) -> s.ConstructorDeclaration:
    return s.ConstructorDeclaration(
        head.over(name, body),
        head.attributes,
        head.modifiers,
        name.value,
        name.span,
        parameters.items,
        initializer,
        body.code,
    )


def constructor_initializer(_colon: Token, keyword: Token, arguments: Enclosed) -> s.ConstructorInitializer:
    return s.ConstructorInitializer(over(keyword, arguments), keyword.value, arguments.items)


def destructor(head: Head, *symbols: Any) -> s.DestructorDeclaration:
    _marker, tilde, name, _, _, body = symbols
    return s.DestructorDeclaration(
        head.over(tilde, body), head.attributes, head.modifiers, name.value, name.span, body.code
    )


def property_declaration(
    head: Head, _marker: Token, type: s.TypeSyntax, name: s.NamedType, accessors: Enclosed, *initializer: Any
) -> s.PropertyDeclaration:
    _equals, value, end = initializer or (None, None, accessors)
    return s.PropertyDeclaration(
        head.over(type, end),
        head.attributes,
        head.modifiers,
        type,
        name.qualifier,
        name.name,
        _name_span(name),
        accessors.items,
        value,
    )


def indexer(head: Head, *symbols: Any) -> s.IndexerDeclaration:
    _marker, type, interface, _dot, keyword, _, parameters, _, accessors = symbols
    return s.IndexerDeclaration(
        head.over(type, accessors),
        head.attributes,
        head.modifiers,
        type,
        interface,
        keyword.span,
        tuple(parameters),
        accessors.items,
    )


def getter(arrow: Token, value: s.Expression, semicolon: Token) -> Enclosed:
    span = over(arrow, semicolon)
    return Enclosed(span, (s.Accessor(span, (), frozenset(), "get", value),))


def accessor(head: Head, keyword: Token, body: Body) -> s.Accessor:
    return s.Accessor(head.over(keyword, body), head.attributes, head.modifiers, keyword.value, body.code)


def event_declaration(
    head: Head, keyword: Token, type: s.TypeSyntax, name: s.NamedType, accessors: Enclosed
) -> s.EventDeclaration:
    return s.EventDeclaration(
        head.over(keyword, accessors),
        head.attributes,
        head.modifiers,
        type,
        name.qualifier,
        name.name,
        _name_span(name),
        accessors.items,
    )


def event_field(
    head: Head, keyword: Token, type: s.TypeSyntax, declarators: list[s.Declarator], semicolon: Token
) -> s.EventFieldDeclaration:
    return s.EventFieldDeclaration(
        head.over(keyword, semicolon), head.attributes, head.modifiers, type, tuple(declarators)
    )


def operator(head: Head, *symbols: Any) -> s.OperatorDeclaration:
    _marker, return_type, interface, _dot, _keyword, checked, symbol, parameters, body = symbols
    if symbol.type == "LITERAL" and symbol.text not in ("true", "false"):
        raise syntax_error(symbol.span, "expected an operator that can be overloaded")
    return s.OperatorDeclaration(
        head.over(return_type, body),
        head.attributes,
        head.modifiers,
        return_type,
        interface,
        symbol.text,
        symbol.span,
        checked is not None,
        parameters.items,
        body.code,
    )


def conversion(head: Head, *symbols: Any) -> s.OperatorDeclaration:
    kind, interface, _dot, _keyword, checked, target, parameters, body = symbols
    return s.OperatorDeclaration(
        head.over(kind, body),
        head.attributes,
        head.modifiers,
        target,
        interface,
        kind.text,
        kind.span,
        checked is not None,
        parameters.items,
        body.code,
    )
