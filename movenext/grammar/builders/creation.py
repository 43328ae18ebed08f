"""Expressions that make objects, arrays and collections."""

from msgspec.structs import replace

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, as_tuple, over
from movenext.grammar.builders.types import array_type
from movenext.grammar.tokens import Token, syntax_error


def object_creation(
    keyword: Token, type: s.TypeSyntax | Token, arguments: Enclosed, initializer: s.Initializer | None
) -> s.ObjectCreation:
    written = None if isinstance(type, Token) else type
    return s.ObjectCreation(over(keyword, initializer or arguments), written, arguments.items, initializer)


def initialized_creation(keyword: Token, type: s.TypeSyntax, initializer: s.Initializer) -> s.Expression:
    if isinstance(type, s.ArrayType):
        return s.ArrayCreation(over(keyword, initializer), type.element, type.rank, (), initializer)
    return s.ObjectCreation(over(keyword, initializer), type, (), initializer)


def sized_array(
    keyword: Token,
    element: s.TypeSyntax,
    _opener: Token,
    sizes: list[s.Expression],
    closer: Token,
    ranks: list[Enclosed] | None,
    initializer: s.Initializer | None,
) -> s.ArrayCreation:
    span = over(keyword, initializer or (ranks[-1] if ranks else closer))
    return s.ArrayCreation(span, array_type(element, ranks or []), len(sizes), tuple(sizes), initializer)


def implicit_array(keyword: Token, rank: Enclosed, initializer: s.Initializer) -> s.ArrayCreation:
    return s.ArrayCreation(over(keyword, initializer), None, len(rank.items) + 1, (), initializer)


def sized_stackalloc(
    keyword: Token,
    element: s.TypeSyntax,
    _opener: Token,
    size: s.Expression,
    closer: Token,
    initializer: s.Initializer | None,
) -> s.StackAlloc:
    return s.StackAlloc(over(keyword, initializer or closer), element, size, initializer)


def initialized_stackalloc(keyword: Token, type: s.TypeSyntax | Enclosed, initializer: s.Initializer) -> s.StackAlloc:
    if not isinstance(type, s.ArrayType | Enclosed):
        raise syntax_error(type.span, "expected '[' after the type in a stackalloc")
    return s.StackAlloc(
        over(keyword, initializer), type.element if isinstance(type, s.ArrayType) else None, None, initializer
    )


def anonymous_object(
    keyword: Token, _opener: Token, members: list[s.Expression] | None, closer: Token
) -> s.AnonymousObject:
    return s.AnonymousObject(over(keyword, closer), tuple(map(_anonymous_member, members or ())))


def _anonymous_member(member: s.Expression) -> s.AnonymousMember:
    match member:
        case s.Assignment(target=s.Name(name=name), operator="="):
            return s.AnonymousMember(member.span, name, member.value)
    return s.AnonymousMember(member.span, None, member)


def initializer(opener: Token, items: list[s.Expression] | None, closer: Token) -> s.Initializer:
    return s.Initializer(over(opener, closer), tuple(map(_initializer_item, items or ())))


def _initializer_item(item: s.Expression) -> s.Expression:
    """The grammar reads the target in `{ [0] = 1 }` as a collection."""
    if not (isinstance(item, s.Assignment) and isinstance(item.target, s.CollectionExpression)):
        return item
    return replace(item, target=s.ImplicitElementAccess(item.target.span, tuple(map(_index, item.target.elements))))


def _index(element: s.Expression | s.Spread | s.Argument) -> s.Argument:
    if isinstance(element, s.Spread):
        element = s.Range(element.span, None, element.operand)
    return element if isinstance(element, s.Argument) else s.Argument(element.span, element)


def named_index(name: Token, _colon: Token, value: s.Expression) -> s.Argument:
    return s.Argument(over(name, value), value, name.text)


def with_expression(operand: s.Expression, _keyword: Token, initializer: s.Initializer) -> s.With:
    return s.With(over(operand, initializer), operand, initializer)


def collection_expression(
    opener: Token, elements: list[s.Expression | s.Spread | s.Argument] | None, closer: Token
) -> s.CollectionExpression:
    return s.CollectionExpression(over(opener, closer), as_tuple(elements))


def spread(dots: Token, operand: s.Expression) -> s.Spread:
    return s.Spread(over(dots, operand), operand)
