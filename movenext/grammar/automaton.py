"""Runs the LALR tables that Lark builds. Importing Lark's own parser would take longer than parsing a whole file."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from msgspec import msgpack

from movenext.grammar.builders import BUILDERS
from movenext.grammar.tables import Production, Tables, load_tables
from movenext.grammar.tokens import END, Token

_Reduction: TypeAlias = tuple[str, int, Callable[..., Any] | None]
"""A production's origin, its size, and what makes its node of its symbols."""


class UnexpectedTokenError(Exception):
    pass


class Parser:
    def __init__(self) -> None:
        tables, self.rows, self.reductions = _automaton()
        self.states = [tables.start_state]
        self.values: list[Any] = []
        self._end_state = tables.end_state

    def feed(self, token: Token) -> None:
        """Reduces as far as `token` calls for, and then shifts it."""
        rows, reductions, states, values = self.rows, self.reductions, self.states, self.values
        terminal, state = token.type, states[-1]
        while (action := rows[state].get(terminal)) is not None:
            if action >= 0:
                states.append(action)
                values.append(token)
                return
            origin, size, build = reductions[~action]
            if build is None:
                state = states[-1] = rows[states[-2]][origin]
                continue
            start = len(values) - size
            values[start:] = (build(*values[start:]),)
            state = rows[states[start]][origin]
            states[start + 1 :] = (state,)
        if not (terminal == END and state == self._end_state):
            raise UnexpectedTokenError

    def finish(self, end: Token) -> Any:
        """What the start rule has built."""
        self.feed(end)
        return self.values[-1]


def accepts(parser: Parser, *terminals: str) -> bool:
    """Whether the parser could shift `terminals` next. It is left as it was.

    A terminal in the current row may still fail after the reductions that it causes, since LALR merges states. So
    the reductions are played through, on a stack that shares its bottom with the parser's.
    """
    rows, stack = parser.rows, parser.states
    shared = len(stack)
    own: list[int] = []
    state = stack[-1]
    for terminal in terminals:
        while True:
            action = rows[state].get(terminal)
            if action is None:
                return False
            if action >= 0:
                state = action
                own.append(state)
                break
            origin, size, _ = parser.reductions[~action]
            kept = len(own) - size
            if kept > 0:
                del own[kept:]
                state = own[-1]
            else:
                own.clear()
                shared += kept
                state = stack[shared - 1]
            state = rows[state][origin]
            own.append(state)
    return True


class _Rows(dict[int, dict[str, int]]):
    """Each state's actions by symbol, unpacked when the parser first reaches it."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def __missing__(self, state: int) -> dict[str, int]:
        symbols, actions = msgpack.decode(self._tables.rows[state])
        row = self[state] = dict(zip(map(self._tables.symbols.__getitem__, symbols), actions, strict=True))
        return row


@cache
def _automaton() -> tuple[Tables, _Rows, list[_Reduction]]:
    tables = load_tables()
    return tables, _Rows(tables), [(each.origin, each.size, _builder(each)) for each in tables.productions]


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
