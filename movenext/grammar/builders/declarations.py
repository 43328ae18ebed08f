"""Declarations of types."""

from typing import Any

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, as_tuple, items_of, over
from movenext.grammar.builders.signatures import Head, head
from movenext.grammar.tokens import Token

_Bases = tuple[tuple[s.TypeSyntax, ...], tuple[s.Argument, ...] | None]


def type_keyword(*words: Token) -> tuple[Token, ...]:
    return words


def bases(
    _colon: Token | None,
    first: s.TypeSyntax | None,
    arguments: Enclosed | None,
    _comma: Token | None,
    rest: list[s.NamedType] | None,
) -> _Bases:
    return (first, *as_tuple(rest)) if first else (), arguments.items if arguments else None


def type_body(opener: Token, members: list[s.Member | Token] | None, closer: Token) -> Enclosed:
    return Enclosed(over(opener, closer), tuple(member for member in members or () if isinstance(member, s.Member)))


def no_type_body(semicolon: Token) -> Enclosed:
    return Enclosed(semicolon.span, ())


def type_declaration(
    head: Head,
    keywords: tuple[Token, ...],
    name: Token,
    type_parameters: Enclosed | None,
    parameters: Enclosed | None,
    bases: _Bases,
    constraints: tuple[s.ConstraintClause, ...],
    body: Enclosed,
) -> s.TypeDeclaration:
    kind: Any = "class" if keywords[-1].text == "record" else keywords[-1].value
    return s.TypeDeclaration(
        head.over(keywords[0], body),
        head.attributes,
        head.modifiers,
        kind,
        keywords[0].text == "record",
        name.value,
        name.span,
        items_of(type_parameters),
        parameters.items if parameters else None,
        *bases,
        constraints,
        body.items,
    )


def enum_declaration(head: Head, keyword: Token, name: Token, *symbols: Any) -> s.EnumDeclaration:
    _colon, underlying_type, *body, closer = symbols
    return s.EnumDeclaration(
        head.over(keyword, closer),
        head.attributes,
        head.modifiers,
        name.value,
        name.span,
        underlying_type,
        as_tuple(body[1] if body else None),
    )


def enum_member(
    lists: list[Enclosed] | None, name: Token, _equals: Token | None, value: s.Expression | None
) -> s.EnumMember:
    start = head(lists, None)
    return s.EnumMember(start.over(name, value or name), start.attributes, name.value, name.span, value)


def delegate_declaration(head: Head, keyword: Token, *symbols: Any) -> s.DelegateDeclaration:
    return_type, name, type_parameters, parameters, constraints, semicolon = symbols
    return s.DelegateDeclaration(
        head.over(keyword, semicolon),
        head.attributes,
        head.modifiers,
        return_type,
        name.value,
        name.span,
        items_of(type_parameters),
        parameters.items,
        constraints,
    )


def extension_declaration(head: Head, keyword: Token, *symbols: Any) -> s.ExtensionDeclaration:
    type_parameters, _, receiver, _, constraints, body = symbols
    return s.ExtensionDeclaration(
        head.over(keyword, body),
        head.attributes,
        head.modifiers,
        items_of(type_parameters),
        receiver,
        constraints,
        body.items,
    )
