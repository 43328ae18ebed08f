"""Attributes, modifiers, parameters, arguments and constraints."""

from msgspec import Struct
from msgspec.structs import replace

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, Spanned, items_of, over
from movenext.grammar.tokens import Token
from movenext.source.text import Span


class Head(Struct):
    """The attributes and modifiers that a declaration starts with."""

    first: Spanned | None
    attributes: tuple[s.Attribute, ...]
    modifiers: frozenset[str]

    def over(self, following: Spanned, last: Spanned) -> Span:
        return over(self.first or following, last)


_NO_HEAD = Head(None, (), frozenset())


def head(lists: list[Enclosed] | None, modifiers: list[Token] | None) -> Head:
    first = lists or modifiers
    if not first:
        return _NO_HEAD
    attributes = tuple(attribute for brackets in lists for attribute in brackets.items) if lists else ()
    return Head(first[0], attributes, frozenset([modifier.text for modifier in modifiers or ()]))


def attribute(type: s.NamedType, arguments: Enclosed | None) -> s.Attribute:
    return s.Attribute(over(type, arguments or type), None, type, items_of(arguments))


def attribute_list(
    opener: Token, target: Token | None, _colon: Token | None, attributes: list[s.Attribute], closer: Token
) -> Enclosed:
    if target:
        attributes = [replace(attribute, target=target.text) for attribute in attributes]
    return Enclosed(over(opener, closer), tuple(attributes))


def parameter(
    head: Head, type: s.TypeSyntax, name: Token, _equals: Token | None, default: s.Expression | None
) -> s.Parameter:
    return s.Parameter(
        head.over(type, default or name), head.attributes, head.modifiers, type, name.value, name.span, default
    )


def untyped_parameter(head: Head, name: Token) -> s.Parameter:
    return s.Parameter(head.over(name, name), head.attributes, head.modifiers, None, name.value, name.span, None)


def arglist(keyword: Token) -> s.Parameter:
    return parameter(_NO_HEAD, s.NamedType(keyword.span, None, keyword.text), keyword, None, None)


def lone_parameter(name: Token) -> Enclosed:
    return Enclosed(name.span, (untyped_parameter(_NO_HEAD, name),))


def unnamed_receiver(head: Head, type: s.TypeSyntax) -> s.Parameter:
    return s.Parameter(head.over(type, type), head.attributes, head.modifiers, type, "", type.span, None)


def argument(name: Token | None, _colon: Token | None, direction: Token | None, value: s.Expression) -> s.Argument:
    span = over(name or direction or value, value)
    label = name.value if name else None
    if isinstance(value, s.RefExpression):
        return s.Argument(span, value.operand, label, "ref")
    return s.Argument(span, value, label, direction.value if direction else None)


def type_parameter(lists: list[Enclosed] | None, variance: Token | None, name: Token) -> s.TypeParameter:
    start = head(lists, None)
    return s.TypeParameter(
        start.over(variance or name, name), start.attributes, variance.value if variance else None, name.value
    )


def keyword_constraint(*words: Token) -> Token:
    separator = " " if words[0].text == "allows" else ""
    return Token(words[0].type, separator.join(word.text for word in words), over(words[0], words[-1]))


def constraint_clause(
    keyword: Token, name: Token, _colon: Token, constraints: list[Token | s.TypeSyntax]
) -> s.ConstraintClause:
    keywords = []
    types = []
    for constraint in constraints:
        match constraint:
            case Token(text=word) | s.NamedType(qualifier=None, name="unmanaged" | "notnull" as word):
                keywords.append(word)
            case _:
                types.append(constraint)
    return s.ConstraintClause(over(keyword, constraints[-1]), name.value, tuple(keywords), tuple(types))
