"""Lines that start with `#`. No symbol is defined but those that the text or its project defines."""

import re
from collections.abc import Iterable

from msgspec import Struct

from movenext.grammar.tokens import syntax_error
from movenext.source.text import Span

_DIRECTIVE = r"#[ \t]*([!:]|\w*)(.*)"
_WITHOUT_EFFECT = ("region", "endregion", "pragma", "nullable", "line", "warning", "r", "load", "!", ":")
_PRECEDENCE = {"(": 0, "||": 1, "&&": 2, "==": 3, "!=": 3, "!": 4}


class _Conditional(Struct):
    span: Span
    is_settled: bool
    """No later branch can be taken."""
    is_active: bool


class Preprocessor:
    def __init__(self, text: str, first_offset: int, symbols: Iterable[str]) -> None:
        self.directives: list[Span] = []
        self.inactive: list[Span] = []
        self._text = text
        self._first_offset = first_offset
        self.symbols = set(symbols)
        self._open: list[_Conditional] = []

    def read(self, start: int) -> int:
        """Applies the directive at `start`, and returns the offset at which code goes on."""
        if self._text[self._text.rfind("\n", 0, start) + 1 : start].strip():
            raise syntax_error(self._span(start, start + 1), "a '#' directive must be the first thing on its line")
        end = self._obey(start)
        while not self._is_active():
            following = re.compile(r"^[ \t]*#[ \t]*(?:if|elif|else|endif)\b", re.MULTILINE).search(self._text, end)
            if following is None:
                return len(self._text)
            if following.start() > end + 1:
                self.inactive.append(self._span(end + 1, following.start() - 1))
            end = self._obey(self._text.index("#", following.start()))
        return end

    def finish(self) -> None:
        if self._open:
            raise syntax_error(self._open[-1].span, "this #if has no #endif")

    def _span(self, start: int, end: int) -> Span:
        return Span(start, end).shifted(self._first_offset)

    def _is_active(self) -> bool:
        return not self._open or self._open[-1].is_active

    def _obey(self, start: int) -> int:
        match = re.compile(_DIRECTIVE).match(self._text, start)
        assert match
        span = self._span(*match.span())
        name, argument = match[1], match[2].partition("//")[0].strip()
        self.directives.append(span)
        if name == "if":
            self._open.append(_Conditional(span, is_settled=not self._is_active(), is_active=False))
        if name in ("if", "elif", "else", "endif"):
            self._branch(name, argument, span)
        elif name == "define":
            self.symbols.add(argument)
        elif name == "undef":
            self.symbols.discard(argument)
        elif name == "error":
            raise syntax_error(span, f"#error {argument}")
        elif name not in _WITHOUT_EFFECT:
            raise syntax_error(span, "this is not a preprocessor directive")
        return match.end()

    def _branch(self, name: str, condition: str, span: Span) -> None:
        if not self._open:
            raise syntax_error(span, f"this #{name} has no #if")
        if name == "endif":
            self._open.pop()
            return
        conditional = self._open[-1]
        conditional.is_active = not conditional.is_settled and (name == "else" or self._holds(condition, span))
        conditional.is_settled |= conditional.is_active

    def _holds(self, condition: str, span: Span) -> bool:
        """Evaluates by operator precedence, without recursion, so that nesting needs no limit."""
        values: list[bool] = []
        operators: list[str] = []
        wants_operand = True
        for word in ("(", *re.findall(r"\w+|&&|\|\||[=!]=|\S", condition), ")"):
            if wants_operand and word in ("(", "!"):
                operators.append(word)
            elif wants_operand and word.isidentifier():
                values.append(word == "true" or word in self.symbols)
                wants_operand = False
            elif not wants_operand and operators and word in (")", "||", "&&", "==", "!="):
                while _PRECEDENCE[operators[-1]] >= _PRECEDENCE.get(word, 1):
                    _apply(operators.pop(), values)
                wants_operand = word != ")"
                if wants_operand:
                    operators.append(word)
                else:
                    operators.pop()
            else:
                break
        else:
            if not operators:
                return values[0]
        raise syntax_error(span, "the condition of this directive is not valid")


def _apply(operator: str, values: list[bool]) -> None:
    right = values.pop()
    if operator == "!":
        values.append(not right)
    else:
        left = values.pop()
        values.append({"||": left or right, "&&": left and right, "==": left == right, "!=": left != right}[operator])
