"""Lists of symbols, and spans over symbols."""

from typing import Any, Protocol, TypeVar

from msgspec import Struct

from movenext.grammar.tokens import Token
from movenext.source.text import Span

T = TypeVar("T")


class Spanned(Protocol):
    @property
    def span(self) -> Span: ...


class Enclosed(Struct):
    """A list, and the span of its brackets."""

    span: Span
    items: tuple[Any, ...]


def over(first: Spanned, last: Spanned) -> Span:
    return Span(first.span.start, last.span.end)


def items_of(brackets: Enclosed | None) -> tuple[Any, ...]:
    return brackets.items if brackets else ()


def first_item(item: T) -> list[T]:
    return [item]


def next_item(items: list[T], item: T) -> list[T]:
    items.append(item)
    return items


def item_after_comma(items: list[T], _comma: Token, item: T) -> list[T]:
    items.append(item)
    return items


def trailing_comma(items: list[T], _comma: Token) -> list[T]:
    return items


def as_tuple(items: list[T] | None) -> tuple[T, ...]:
    return tuple(items) if items else ()


def enclosed(opener: Token, items: list[Any] | None, closer: Token) -> Enclosed:
    return Enclosed(over(opener, closer), as_tuple(items))


def last(*symbols: T) -> T:
    return symbols[-1]


def ignored(*_symbols: object) -> None:
    return None
