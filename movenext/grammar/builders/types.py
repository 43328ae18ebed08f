"""Types."""

from typing import Any

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, as_tuple, items_of, over
from movenext.grammar.tokens import Token


def predefined_type(keyword: Token) -> s.PredefinedType:
    return s.PredefinedType(keyword.span, keyword.text)


def named_type(name: Token, arguments: Enclosed | None) -> s.NamedType:
    if arguments is None:
        return s.NamedType(name.span, None, name.value)
    return s.NamedType(over(name, arguments), None, name.value, arguments.items)


def qualified_type(qualifier: s.NamedType, _dot: Token, name: Token, arguments: Enclosed | None) -> s.NamedType:
    return s.NamedType(over(qualifier, arguments or name), qualifier, name.value, items_of(arguments))


def aliased_type(alias: Token, _colons: Token, name: Token, arguments: Enclosed | None) -> s.NamedType:
    return s.NamedType(over(alias, arguments or name), None, name.value, items_of(arguments), alias.value)


def omitted_type_arguments(opener: Token, commas: list[Token] | None, closer: Token) -> Enclosed:
    return Enclosed(over(opener, closer), tuple(s.OmittedType(token.span) for token in (*as_tuple(commas), closer)))


def array_type(element: s.TypeSyntax, ranks: list[Enclosed]) -> s.TypeSyntax:
    for rank in reversed(ranks):
        element = s.ArrayType(over(element, ranks[-1]), element, len(rank.items) + 1)
    return element


def nullable_type(element: s.TypeSyntax, mark: Token) -> s.NullableType:
    return s.NullableType(over(element, mark), element)


def pointer_type(element: s.TypeSyntax, star: Token) -> s.PointerType:
    return s.PointerType(over(element, star), element)


def ref_type(keyword: Token, readonly: Token | None, element: s.TypeSyntax) -> s.RefType:
    return s.RefType(over(keyword, element), element, "ref readonly" if readonly else "ref")


def tuple_type_element(type: s.TypeSyntax, name: Token | None) -> s.TupleTypeElement:
    return s.TupleTypeElement(over(type, name or type), type, name.value if name else None)


def tuple_type(
    opener: Token, first: s.TupleTypeElement, _comma: Token, rest: list[s.TupleTypeElement], closer: Token
) -> s.TupleType:
    return s.TupleType(over(opener, closer), (first, *rest))


def function_pointer(keyword: Token, *symbols: Any) -> s.FunctionPointerType:
    *_, types, closer = symbols
    return s.FunctionPointerType(over(keyword, closer), tuple(types))


def dotted_path(name: s.NamedType) -> tuple[str, ...]:
    parts = [name.name]
    while name.qualifier:
        name = name.qualifier
        parts.append(name.name)
    return tuple(reversed(parts))
