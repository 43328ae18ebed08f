"""Small edits that keep the user's layout."""

import textwrap
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from movenext import syntax
from movenext.analysis.faults import Remedy
from movenext.analysis.outline import NAMED_FUNCTIONS, Outline, contains
from movenext.source.paste import Edit, Paste
from movenext.source.text import Span

Arguments = ParamSpec("Arguments")

_TIGHT = (
    syntax.Name,
    syntax.MemberAccess,
    syntax.Invocation,
    syntax.ElementAccess,
    syntax.Parenthesized,
    syntax.ObjectCreation,
)
_BIND_TIGHTER = (syntax.MemberAccess, syntax.ElementAccess, syntax.ConditionalAccess, syntax.Postfix, syntax.Invocation)
"""The expressions that bind tighter than `await` does."""


class DoesNotFitError(Exception):
    """The code has a shape that this remedy cannot rewrite."""


class Editor:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.edits: list[Edit] = []
        self.opened_locks: list[syntax.Lock] = []
        """The `lock` statements that the edits replace, so that an await may go inside them."""
        self._numbers: dict[str, int] = {}
        self.step = "\t" if "\n\t" in outline.source.text else "    "

    def remedy(self, title: str, caveat: str = "", leaves: tuple[str, ...] = ()) -> Remedy:
        if not self.edits:
            raise DoesNotFitError
        return Remedy(title, self.edits, caveat, leaves)

    def splice(self, start: int, end: int, text: str = "") -> None:
        self.edits.append((Span(start, end), text))

    def replace(self, node: syntax.Node, text: str) -> None:
        self.edits.append((node.span, text))

    def before(self, node: syntax.Node, text: str) -> None:
        self.splice(node.span.start, node.span.start, text)

    def after(self, node: syntax.Node, text: str) -> None:
        self.splice(node.span.end, node.span.end, text)

    def chain(self, node: syntax.Expression, text: str) -> None:
        """Appends a member access, as in `node.Member`."""
        if not isinstance(node, _TIGHT):
            self.before(node, "(")
            text = f"){text}"
        self.after(node, text)

    def add_await(self, node: syntax.Expression, kept: syntax.Expression | None = None) -> None:
        """Awaits `node`, or in its place `kept`, which is how it begins."""
        parent = self.outline.parent(node)
        is_receiver = isinstance(parent, _BIND_TIGHTER)
        if isinstance(parent, syntax.ConditionalAccess) and parent.when_not_null is node:
            raise DoesNotFitError
        if any(type(each) is syntax.Lock and each not in self.opened_locks for each in self.outline.around(node)):
            raise DoesNotFitError
        if self.outline.enclosing(node, syntax.Query):
            raise DoesNotFitError
        self.before(node, "(await " if is_receiver else "await ")
        self.splice((kept or node).span.end, node.span.end, ")" * is_receiver)

    def add_argument(self, call: syntax.Invocation | syntax.ObjectCreation, text: str) -> None:
        if call.arguments:
            self.after(call.arguments[-1], f", {text}")
        else:
            closing = self.outline.source.text.find(")", call.span.end - 1, call.span.end)
            if closing < 0:
                raise DoesNotFitError
            self.splice(closing, closing, text)

    # Statements

    def margin(self, node: syntax.Node) -> str:
        line = self.outline.source.line_at(node.span.start)
        return line[: len(line) - len(line.lstrip())]

    def lines_of(self, first: syntax.Node, last: syntax.Node | None = None) -> list[str]:
        """The text from one node to another, without its margin, and with the edits made so far inside it."""
        span = Span(first.span.start, (last or first).span.end)
        text, inside = self.outline.source.text, [edit for edit in self.edits if contains(span, edit[0])]
        self.edits[:] = [edit for edit in self.edits if not contains(span, edit[0])]
        edited = Paste(text, text).apply([(Span(0, span.start), ""), *inside, (Span(span.end, len(text) + 1), "")])
        return textwrap.dedent(self.margin(first) + edited.strip()).split("\n")

    def body_lines(self, body: syntax.Block | syntax.Expression) -> list[str]:
        if not isinstance(body, syntax.Block):
            *lines, last = self.lines_of(body)
            return [*lines, f"{last};"]
        return self.lines_of(body.statements[0], body.statements[-1]) if body.statements else []

    def block(self, lines: Sequence[str]) -> list[str]:
        return ["{", *(self.step + line if line else "" for line in lines), "}"]

    def with_finally(self, lines: Sequence[str], last: str) -> list[str]:
        return ["try", *self.block(lines), "finally", *self.block([last])]

    def laid_out(self, lines: Sequence[str], at: syntax.Node) -> str:
        margin = self.margin(at)
        return "\n".join([lines[0], *(margin + line if line else "" for line in lines[1:])])

    def rewrite(self, first: syntax.Node, last: syntax.Node, lines: Sequence[str]) -> None:
        """Replaces the nodes with `lines`. In a body that was written on one line, the new statements stay on it."""
        is_inline = self._follows_code(first) and not isinstance(first, syntax.Expression | syntax.Block)
        if is_inline and self.outline.line(first) == self.outline.source.line_of(last.span.end):
            self.splice(first.span.start, last.span.end, " ".join(line.strip() for line in lines))
        else:
            self.splice(first.span.start, last.span.end, self.laid_out(lines, first))

    def _follows_code(self, node: syntax.Node) -> bool:
        text, start = self.outline.source.text, node.span.start
        return bool(text[text.rfind("\n", 0, start) + 1 : start].strip())

    def insert_above(self, statement: syntax.Statement, *lines: str) -> None:
        self._require_block(statement)
        self.before(statement, self.laid_out([*lines, " "], statement)[:-1])

    def insert_below(self, statement: syntax.Statement, *lines: str) -> None:
        if self.outline.siblings(statement):
            self.after(statement, self.laid_out(["", *lines], statement))
        elif not self._follows_code(statement):
            start, margin = statement.span.start, self.margin(self.outline.parent(statement))
            self.splice(start - len(self.margin(statement)), start, f"{margin}{{\n{self.margin(statement)}")
            self.after(statement, f"{self.laid_out(['', *lines], statement)}\n{margin}}}")
        else:
            self.before(statement, "{ ")
            self.after(statement, f" {' '.join(lines)} }}")

    def delete(self, statement: syntax.Statement) -> None:
        self._require_block(statement)
        text, start = self.outline.source.text, statement.span.start
        while start and text[start - 1] in " \t":
            start -= 1
        rest = self.outline.source.line_at(statement.span.end)[self.outline.source.column_of(statement.span.end) - 1 :]
        is_alone = text[start - 1 : start] == "\n" and not rest.strip()
        self.splice(start - is_alone, statement.span.end)

    def append_to(self, block: syntax.Block, statement: str) -> None:
        """Adds a statement at the end of the block, or before the one that leaves it."""
        last = block.statements[-1] if block.statements else None
        if last is None:
            self.splice(block.span.start + 1, block.span.start + 1, f" {statement}")
        elif isinstance(last, syntax.Return | syntax.Throw | syntax.Break | syntax.Continue):
            self.before(last, f"{statement} ")
        elif self.outline.line(last) == self.outline.line(block):
            self.after(last, f" {statement}")
        else:
            self.insert_below(last, statement)

    def move_to_finally(self, call: syntax.Node) -> None:
        """Moves a call that ends its block into a `finally`, with what comes before it in the `try`."""
        statement = self.outline.parent(call)
        block = self.outline.parent(statement)
        if not isinstance(block, syntax.Block) or block.statements[1:][-1:] != (statement,):
            raise DoesNotFitError
        lines = self.lines_of(block.statements[0], block.statements[-2])
        self.rewrite(block.statements[0], statement, self.with_finally(lines, self.outline.text(statement)))

    def guard(self, function: syntax.Node, handler: str = "Console.Error.WriteLine({});") -> None:
        """Puts a function's body in a try block. `handler` has `{}` where the exception goes."""
        body = function.body if isinstance(function, (syntax.Lambda, *NAMED_FUNCTIONS)) else None
        if body is None or (not isinstance(body, syntax.Block) and not isinstance(function, syntax.Lambda)):
            raise DoesNotFitError
        name = self.fresh_name("error")
        lines = [
            "try",
            *self.block(self.body_lines(body)),
            f"catch (Exception {name})",
            *self.block([handler.replace("{}", name)]),
        ]
        self.rewrite(body, body, self.block(lines))

    def _require_block(self, statement: syntax.Statement) -> None:
        if not self.outline.siblings(statement):
            raise DoesNotFitError

    def fresh_name(self, wanted: str) -> str:
        """A name that the code does not use, and that these edits have not taken."""
        number = self._numbers.get(wanted, 1)
        while (name := f"{wanted}{number}" if number > 1 else wanted) in self.outline.identifiers:
            number += 1
        self._numbers[wanted] = number + 1
        return name


def rewriting(
    build: Callable[Concatenate[Editor, Arguments], Remedy],
) -> Callable[Concatenate[Outline, Arguments], Remedy | None]:
    """Gives `build` an editor, and turns its `DoesNotFitError` into None."""

    @wraps(build)
    def attempt(outline: Outline, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Remedy | None:
        try:
            return build(Editor(outline), *arguments, **named)
        except DoesNotFitError:
            return None

    return attempt
