"""Hands tokens to the parser, each in the meaning that it has where it stands.

A token's readings are tried in order. One is taken if the tokens ahead look right for it and the parser can shift it.
"""

from collections.abc import Callable, Iterator
from typing import Any

from movenext.grammar.automaton import Parser, accepts
from movenext.grammar.builders.signatures import Head
from movenext.grammar.lookahead import NO_MATCH, Lookahead
from movenext.grammar.tokens import (
    CONTEXTUAL_MODIFIERS,
    END,
    FOLLOWS_TYPE_ARGUMENTS,
    INFIX_WORDS,
    QUERY_WORDS,
    STARTS_EXPRESSION,
    Token,
    words,
)
from movenext.source.text import Span


class Lexer(Lookahead):
    def __init__(self, tokens: list[Token], parser: Parser) -> None:
        super().__init__(tokens)
        self.parser = parser
        self.index = 0
        """The token that the parser was last given, or that its last marker came before."""

    def lex(self) -> Iterator[Token]:
        """Each token must be fed to the parser before the next is asked for."""
        parser = self.parser
        stack, tokens = parser.stack, self.tokens
        index = 0
        while (token := tokens[index]).type != END:
            self.index = index
            readings = _WORD_READINGS.get(token.text, _NAME) if token.type == "NAME" else _READINGS.get(token.type, ())
            row = stack[-1]
            for terminal, looks_right in readings:
                if terminal in row and looks_right(self, index) and accepts(parser, terminal):
                    if terminal in _MARKERS:
                        token = Token(terminal, "", token.span)
                        index -= 1
                    else:
                        token.type = terminal
                    break
            if token.type == ">":
                token, index = self._shift_operator(index)
            yield token
            index += 1
        self.index = index
        yield token

    def _shift_operator(self, index: int) -> tuple[Token, int]:
        """Joins `>` with what touches it into `>>`, `>>>`, `>>=` or `>>>=`. Also returns the last index used."""
        start = self.tokens[index].span.start
        text = ">"
        while text in (">", ">>") and self.types[index + 1] in (">", ">=") and self.touches_next(index):
            index += 1
            text += self.types[index]
        return Token(text, text, Span(start, start + len(text))), index

    def starts_declaration(self, index: int) -> bool:
        # After a modifier nothing else can come, and saying so puts an error at the token that is wrong.
        return self.is_declaration(index) or self.follows_modifier(index)

    def starts_lambda(self, index: int) -> bool:
        return self.is_lambda(index) and not accepts(self.parser, "CONSTRUCTOR")

    def starts_cast(self, index: int) -> bool:
        """`(T)select` is not a cast where a query could go on with `select`."""
        if not self.is_cast(index):
            return False
        following = self.after_brackets(index)
        word = self.tokens[following].text
        return not (
            word in INFIX_WORDS and _CONTEXTUAL_KEYWORDS[word](self, following) and accepts(self.parser, "NAME", word)
        )

    def is_type_parameters(self, index: int) -> bool:
        return self.is_generic_method(index) or not accepts(self.parser, "TYPE_ARGUMENTS")

    def is_type_arguments(self, index: int) -> bool:
        end = self.after_type_arguments(index)
        # Only a type can go on with a nullable's `?`.
        if end != NO_MATCH and (self.types[end] in FOLLOWS_TYPE_ARGUMENTS or accepts(self.parser, "NULLABLE")):
            return True
        return not accepts(self.parser, "<")

    def is_type_suffix(self, index: int) -> bool:
        """`x as int? ?? 0`, and not `x is int ? a : b`."""
        if self.types[index + 1] == "[" and self.is_rank(index + 1) and not self.has_colon_ahead(index):
            return True
        return self.types[index + 1] not in STARTS_EXPRESSION or not accepts(self.parser, self.types[index])

    def is_conditional_access(self, index: int) -> bool:
        """`a?.b` and `a?[0]`, and not `a ? [0] : [1]`."""
        if self.types[index + 1] != "[":
            return self.types[index + 1] == "."
        if not self.touches_next(index):
            return not self.has_colon_ahead(index)
        return self.types[self.after_brackets(index + 1)] != ":" or accepts(self.parser, ":")

    def is_await(self, index: int) -> bool:
        if self.types[index + 1] in ("NAME", "LITERAL", "PREDEFINED", "STRING_START", "new", "this", "base"):
            return self.tokens[index + 1].text not in INFIX_WORDS or not self.declares_await
        if not self.declares_await:
            return self.types[index + 1] not in ("=", ".", ",", "=>", ":", "in", "is", "as")
        return any(isinstance(head, Head) and "async" in head.modifiers for head in self.parser.values)

    def is_return_type(self, index: int) -> bool:
        return not self.is_lambda_parameters(index)


_Test = Callable[[Lexer, int], bool]
_Reading = tuple[str, _Test]


def _always(*_: Any) -> bool:
    return True


def _before(*texts: str) -> _Test:
    return lambda lexer, index: lexer.tokens[index + 1].text in texts


_MARKERS = words("""DECLARATION CONSTRUCTOR VARIABLE LAMBDA ANONYMOUS_METHOD RETURN_TYPE CAST TARGET_TYPED
    TYPE_PATTERN SUBPATTERN""")

_LAMBDA: _Reading = ("LAMBDA", Lexer.starts_lambda)
_ANONYMOUS_METHOD: _Reading = ("ANONYMOUS_METHOD", Lexer.is_anonymous_method)
_CONSTRUCTOR: _Reading = ("CONSTRUCTOR", Lexer.is_constructor)
_TYPE_PATTERN: _Reading = ("TYPE_PATTERN", Lexer.is_type_pattern)
_TYPE: list[_Reading] = [
    ("DECLARATION", Lexer.starts_declaration),
    ("VARIABLE", Lexer.is_variable),
    _LAMBDA,
    ("RETURN_TYPE", Lexer.is_return_type),
]
_NAME: list[_Reading] = [_CONSTRUCTOR, *_TYPE, ("SUBPATTERN", Lexer.is_subpattern_name), _TYPE_PATTERN]

_CONTEXTUAL_KEYWORDS: dict[str, _Test] = {
    **dict.fromkeys(("get", "set", "init", "add", "remove", "when", "__arglist", "__refvalue", *QUERY_WORDS), _always),
    **dict.fromkeys(("and", "or", "not"), Lexer.is_followed_by_pattern),
    "allows": _before("ref"),
    "await": Lexer.is_await,
    "extension": Lexer.is_extension,
    "from": Lexer.is_query,
    "global": _before("using"),
    "record": Lexer.is_record,
    "var": _before("("),
    "with": _before("{"),
    "yield": _before("return", "break"),
}
_MODIFIER: _Reading = ("MODIFIER", Lexer.is_modifier)


_WORD_READINGS: dict[str, list[_Reading]] = {
    **{word: [(word, test), *_NAME] for word, test in _CONTEXTUAL_KEYWORDS.items()},
    **{word: [_MODIFIER, *_NAME] for word in CONTEXTUAL_MODIFIERS},
    "async": [_LAMBDA, _ANONYMOUS_METHOD, _MODIFIER, *_NAME],
    "scoped": [_MODIFIER, ("scoped", Lexer.is_modifier), *_NAME],
}
_READINGS: dict[str, list[_Reading]] = {
    "PREDEFINED": [*_TYPE, _TYPE_PATTERN],
    "static": [_LAMBDA, _ANONYMOUS_METHOD],
    "delegate": [_ANONYMOUS_METHOD, ("DECLARATION", _before("*")), ("VARIABLE", Lexer.is_variable)],
    "ref": [("MODIFIER", _before("struct", "partial")), *_TYPE],
    "new": [_MODIFIER],
    "~": [_CONSTRUCTOR],
    "(": [
        ("TARGET_TYPED", Lexer.is_target_typed),
        *_TYPE,
        ("CAST", Lexer.starts_cast),
        ("TYPE_PATTERN", Lexer.is_tuple_array_pattern),
        ("POSITIONAL_PATTERN", Lexer.is_positional_pattern),
    ],
    "[": [
        ("RANK", Lexer.is_rank),
        ("GLOBAL_ATTRIBUTES", Lexer.is_global_attribute),
        ("ATTRIBUTES", _always),
        _LAMBDA,
        ("LIST_PATTERN", _always),
    ],
    "<": [("TYPE_PARAMETERS", Lexer.is_type_parameters), ("TYPE_ARGUMENTS", Lexer.is_type_arguments)],
    ">": [("CLOSE_ANGLE", _always)],
    "?": [("NULLABLE", Lexer.is_type_suffix), ("CONDITIONAL_ACCESS", Lexer.is_conditional_access)],
    "*": [("POINTER", Lexer.is_type_suffix)],
    "..": [("SPREAD", _always)],
}
