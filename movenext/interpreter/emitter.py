"""Writing a Python function, line by line.

Whatever has an effect or can throw is a line. A `Code` is an expression that does neither, so it can be
nested freely, and only has to be evaluated before a later line changes what it reads.

Every value, even a number, enters the text as a generated name. So nothing that the user wrote becomes Python source,
and functions of the same shape share one compilation.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FunctionType
from typing import TypeAlias

from msgspec import Struct

from movenext.runtime.threads import Thread
from movenext.semantics.symbols import Label
from movenext.values.objects import Value
from movenext.values.strand import Frame, Site

Code: TypeAlias = str
Body: TypeAlias = Callable[[Frame, Thread], Value]
"""A compiled function. Its source names the two arguments `frame` and `thread`."""

INFIX: dict[Callable[..., Value], str] = {
    operator.eq: "==",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
    operator.is_: "is",
    operator.is_not: "is not",
    operator.add: "+",
    operator.sub: "-",
    operator.mul: "*",
    operator.and_: "&",
    operator.or_: "|",
    operator.xor: "^",
}
"""The functions that Python can write as an operator, which spares a call."""

# Python refuses 200 open brackets, 100 indents, and 20 open loops and handlers.
_LONGEST_CODE = 300
_DEEPEST_INDENT = 50
_MOST_OPEN_BLOCKS = 12
_NOTHING_HELD = "", ""
_BLOCKS_OPENED = {"while True:": 1, "try:": 2}


class _Loop(Struct):
    targets: Mapping[Label, Callable[[], None]]
    """How to jump to each label that it owns, from directly inside it."""
    signal: Code
    """Python breaks out of one loop at a time, so this tells the code after it which jump to go on with."""
    exits: dict[Label, int] = {}


class Emitter:
    """Builds the source and the constants of one Python function."""

    def __init__(self) -> None:
        self.exits: dict[Label, int] = {}
        """The outside labels that the function jumps to, each with the number that it returns to request the jump."""
        self.site: Site | None = None
        """What the frame's site is sure to be after the last line, if that is known."""
        self.is_leaf = True
        """Whether the function calls nothing and cannot throw, and so needs no frame on the thread's stack."""
        self.is_deep = False
        """Whether more nesting has to go into another function."""
        self.temporaries = 0
        self._aliases: dict[Code, Code] = {}
        self._lines: list[str] = []
        self._indent = " "
        self._open_blocks = 0
        self._blocks: list[tuple[int, int, bool]] = []
        """For each indented block: its first line, and the `_open_blocks` and `is_deep` to go back to."""
        self._loops: list[_Loop] = []
        self._names: dict[int, Code] = {}
        self._globals: dict[str, Value] = {}
        self._last_held = _NOTHING_HELD
        self._last_stored = _NOTHING_HELD

    def finish(self) -> Body:
        lines = [f" {name} = {code}" for code, name in self._aliases.items()] + self._lines
        # Each gets its own copy of the code, since Python specializes that for the values it meets.
        return FunctionType(_compiled("\n".join(lines) or " pass").replace(), self._globals)

    # Values    # Values

    def constant(self, value: Value) -> Code:
        name = self._names.get(id(value))
        if name is None:
            name = self._names[id(value)] = f"k{len(self._names)}"
            self._globals[name] = value
        return name

    def apply(self, function: Callable[..., Value], *arguments: Code) -> Code:
        """The code of a call. Unless the function is pure and cannot throw, it must go straight into a line."""
        return f"{self.constant(function)}({', '.join(arguments)})"

    def alias(self, code: Code) -> Code:
        """A name for what never changes during a call, which is evaluated once on entry."""
        return self._aliases.get(code) or self._aliases.setdefault(code, f"a{len(self._aliases)}")

    def temporary(self) -> Code:
        self.temporaries += 1
        return f"t{self.temporaries}"

    def hold(self, code: Code) -> Code:
        """Evaluates `code` now, into a temporary that can be used any number of times."""
        if code.isidentifier():
            return code
        name = self.temporary()
        self._lines.append(f"{self._indent}{name} = {code}")
        self._last_held = name, code
        return name

    def take(self, code: Code) -> str:
        """Inlines a temporary that the last line assigned.

        The next line must evaluate it first, and be its only use.
        """
        name, held = self._last_held
        if code != name:
            return code
        self._lines.pop()
        self._last_held = _NOTHING_HELD
        return held

    def bounded(self, code: Code) -> Code:
        return self.hold(code) if len(code) > _LONGEST_CODE else code

    def in_order(self, operands: Iterable[Code]) -> list[Code]:
        """Keeps left-to-right evaluation.

        If producing an operand emits lines, the earlier operands are spilled before those lines.
        """
        codes: list[Code] = []
        lines, settled, start = self._lines, 0, 0
        for code in operands:
            if codes and len(lines) > start:
                holds = []
                for index in range(settled, len(codes)):
                    if not codes[index].isidentifier():
                        holds.append(f"{self._indent}{(name := self.temporary())} = {codes[index]}")
                        codes[index] = name
                lines[start:start], settled = holds, len(codes)
            codes.append(code)
            start = len(lines)
        return codes

    def choose(self, test: Code, when_true: Callable[[], Code], when_false: Callable[[], Code]) -> Code:
        start, result, values = len(self._lines), self.temporary(), []
        for header, branch in ((f"if {test}:", when_true), ("else:", when_false)):
            with self.block(header):
                values.append(branch())
                self.line(f"{result} = {values[-1]}")
        if len(self._lines) > start + 4:
            return result
        # Neither branch has a line of its own.
        del self._lines[start:]
        return f"({values[0]} if {test} else {values[1]})"

    # Lines

    def line(self, text: str) -> None:
        self._lines.append(self._indent + text)
        self._last_held = _NOTHING_HELD

    def store(self, target: str, value: Code) -> Code:
        """Emits an assignment, and returns the code of the value that was stored."""
        result = value if value.isidentifier() else self.temporary()
        source = self.take(value)
        if source == result:
            self.line(f"{target} = {source}")
        else:
            self.line(f"{target} = {result} = {source}")
            self._last_stored = self._lines[-1], result
        return result

    def discard(self, code: Code) -> None:
        """Drops the temporary that the last line keeps `code` in, since nothing will read it."""
        line, stored = self._last_stored
        if code == stored and self._lines and self._lines[-1] is line:
            self._lines[-1] = line.replace(f" = {code} = ", " = ", 1)
        elif (source := self.take(code)) != code:
            self.line(source)

    @contextmanager
    def ahead(self) -> Iterator[None]:
        """The lines that are written inside go before all the others."""
        later, self._lines, self.site = self._lines, [], None
        yield
        self._lines += later

    def block(self, header: str) -> Emitter:
        """For a `with` statement, whose lines are indented under `header`."""
        self.line(header)
        self._blocks.append((len(self._lines), self._open_blocks, self.is_deep))
        self._indent += " "
        self._open_blocks += _BLOCKS_OPENED.get(header, 0)
        self.is_deep = len(self._indent) > _DEEPEST_INDENT or self._open_blocks > _MOST_OPEN_BLOCKS
        self.site = None
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        start, self._open_blocks, self.is_deep = self._blocks.pop()
        if len(self._lines) == start:
            self.line("pass")
        self._indent = self._indent[:-1]
        self._last_held, self.site = _NOTHING_HELD, None

    # Jumps

    @contextmanager
    def loop(self, targets: Mapping[Label, Callable[[], None]]) -> Iterator[None]:
        """`while True:`, and after it the rest of each jump that passes through."""
        loop, start = _Loop(targets, self.temporary()), len(self._lines)
        self._loops.append(loop)
        with self.block("while True:"):
            yield
        self._loops.pop()
        if loop.exits:
            self._lines.insert(start, f"{self._indent}{loop.signal} = 0")
            for label, number in loop.exits.items():
                with self.block(f"if {loop.signal} == {number}:"):
                    self.jump(label)

    def jump(self, label: Label) -> None:
        if not any(label in loop.targets for loop in self._loops):
            self.line(f"return {self.exits.setdefault(label, len(self.exits) + 1)}")
        elif label in (loop := self._loops[-1]).targets:
            loop.targets[label]()
        else:
            self.line(f"{loop.signal} = {loop.exits.setdefault(label, len(loop.exits) + 1)}; break")


@lru_cache(maxsize=2048)
def _compiled(lines: str) -> CodeType:
    module = compile(f"def body(frame, thread):\n{lines}", "<C#>", "exec")
    return next(each for each in module.co_consts if isinstance(each, CodeType))
