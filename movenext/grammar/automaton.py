"""Runs the LALR tables that Lark builds. Importing Lark's own parser would take longer than parsing a whole file."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from msgspec import msgpack

from movenext.grammar.builders import BUILDERS
from movenext.grammar.tables import Production, Tables, load_tables
from movenext.grammar.tokens import END, Token

Row: TypeAlias = dict[str, int]
"""A state's action for each symbol: the state to go to, or the complement of the production to reduce by."""
_Reduction: TypeAlias = tuple[str, int, Any]
"""A production's origin, its size, and what makes its node of its symbols. One that only renames has None."""


class UnexpectedTokenError(Exception):
    pass


class Parser:
    def __init__(self) -> None:
        self.automaton = _automaton()
        self.stack = [self.automaton.row(self.automaton.tables.start_state)]
        self.values: list[Any] = []

    def parse(self, tokens: Iterable[Token]) -> Any:
        """What the start rule builds of `tokens`, the last of which is `END`. They are read one at a time."""
        automaton, stack, values = self.automaton, self.stack, self.values
        rows, reductions, renamed = automaton.rows, automaton.reductions, automaton.renamed
        row = stack[-1]
        for token in tokens:
            terminal = token.type
            while (action := row.get(terminal)) is not None and action < 0:
                origin, size, build = reductions[~action]
                if build is None:
                    key = id(stack[-2]), action, terminal
                    row = stack[-1] = renamed.get(key) or renamed.setdefault(key, self._after_renaming(terminal))
                elif size == 1:
                    values[-1] = build(values[-1])
                    state = stack[-2][origin]
                    row = stack[-1] = rows[state] or automaton.row(state)
                else:
                    start = len(values) - size
                    values[start:] = (build(*values[start:]),)
                    state = stack[start][origin]
                    row = rows[state] or automaton.row(state)
                    stack[start + 1 :] = (row,)
            if action is None:
                break
            row = rows[action] or automaton.row(action)
            stack.append(row)
            values.append(token)
        if terminal != END or row is not rows[automaton.tables.end_state]:
            raise UnexpectedTokenError
        return values[-1]

    def _after_renaming(self, terminal: str) -> Row:
        """The row after a run of reductions that build nothing, such as those from a primary to an expression."""
        below, row = self.stack[-2:]
        while (action := row.get(terminal, 0)) < 0:
            origin, _, build = self.automaton.reductions[~action]
            if build:
                break
            row = self.automaton.row(below[origin])
        return row


def accepts(parser: Parser, *terminals: str) -> bool:
    """Whether the parser could shift `terminals` next. It is left as it was.

    A terminal in the current row may still fail after the reductions that it causes, since LALR merges states. So
    the reductions are played through, on a stack that shares its bottom with the parser's.
    """
    automaton, stack = parser.automaton, parser.stack
    shared = len(stack)
    own: list[Row] = []
    row = stack[-1]
    for terminal in terminals:
        while (action := row.get(terminal)) is not None and action < 0:
            origin, size, _ = automaton.reductions[~action]
            kept = len(own) - size
            if kept > 0:
                del own[kept:]
                row = own[-1]
            else:
                own.clear()
                shared += kept
                row = stack[shared - 1]
            row = automaton.row(row[origin])
            own.append(row)
        if action is None:
            return False
        row = automaton.row(action)
        own.append(row)
    return True


class _Automaton:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.reductions: list[_Reduction] = [(each.origin, each.size, _builder(each)) for each in tables.productions]
        self.rows: list[Row | None] = [None] * len(tables.rows)
        """Each is unpacked when the parser first reaches its state."""
        self.renamed: dict[tuple[int, int, str], Row] = {}
        """Where each run of renamings ends, by the `id` of the row below it, its first action and the next terminal."""

    def row(self, state: int) -> Row:
        row = self.rows[state]
        if row is None:
            symbols, actions = msgpack.decode(self.tables.rows[state])
            row = self.rows[state] = dict(zip(map(self.tables.symbols.__getitem__, symbols), actions, strict=True))
        return row


@cache
def _automaton() -> _Automaton:
    return _Automaton(load_tables())


def _builder(production: Production) -> Callable[..., Any] | None:
    if production.builder is None:
        return None
    build, absent = BUILDERS[production.builder], production.absent

    def fill_and_build(*present: Any) -> Any:
        symbols = list(present)
        for index in absent:
            symbols.insert(index, None)
        return build(*symbols)

    return fill_and_build if absent else build
