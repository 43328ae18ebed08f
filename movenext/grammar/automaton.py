"""Lark's LALR parser, set up from the cached tables with the builders inline."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, cast

from lark.parsers.lalr_analysis import IntParseTable, Reduce, Shift
from lark.parsers.lalr_parser_state import ParseConf, ParserState
from msgspec import Struct, msgpack

from movenext.grammar.builders import BUILDERS
from movenext.grammar.tables import Production, Tables, load_tables


class _Origin(Struct):
    name: str


class _Rule(Struct, eq=False):
    """As much of a Lark rule as its parser reads. Lark's own class is hashed in Python, at every reduction."""

    origin: _Origin
    expansion: range


class _States(dict[int, dict[str, Any]]):
    def __init__(self, tables: Tables, rules: list[_Rule]) -> None:
        self._tables = tables
        self._actions = [(Shift, state) for state in range(len(tables.rows))] + [(Reduce, r) for r in reversed(rules)]

    def __missing__(self, state: int) -> dict[str, Any]:
        symbols, actions = msgpack.decode(self._tables.rows[state])
        names = map(self._tables.symbols.__getitem__, symbols)
        row = self[state] = dict(zip(names, map(self._actions.__getitem__, actions), strict=True))
        return row


def start_parser() -> ParserState[int]:
    return ParserState(_configuration(), cast(Any, None))


def accepts(parser: ParserState[int], *terminals: str) -> bool:
    """Whether the parser could shift `terminals` next. It is left as it was.

    A terminal in the current row may still fail after the reductions that it causes, since LALR merges states. So
    the reductions are played through, on a stack that shares its bottom with the parser's.
    """
    states = parser.parse_conf.states
    stack = parser.state_stack
    shared = len(stack)
    own: list[int] = []
    state = stack[-1]
    for terminal in terminals:
        while True:
            entry = states[state].get(terminal)
            if entry is None:
                return False
            action, target = entry
            if action is Shift:
                state = target
                own.append(state)
                break
            kept = len(own) - len(target.expansion)
            if kept > 0:
                del own[kept:]
                state = own[-1]
            else:
                own.clear()
                shared += kept
                state = stack[shared - 1]
            state = states[state][target.origin.name][1]
            own.append(state)
    return True


@cache
def _configuration() -> ParseConf[int]:
    tables = load_tables()
    rules = [_Rule(_Origin(production.origin), range(production.size)) for production in tables.productions]
    callbacks: dict[Any, Any] = dict(zip(rules, map(_callback, tables.productions), strict=True))
    table = cast(Any, IntParseTable)(_States(tables, rules), {"start": tables.start_state}, {"start": tables.end_state})
    return ParseConf(table, callbacks, "start")


def _callback(production: Production) -> Callable[[list[Any]], Any]:
    if production.builder is None:
        return itemgetter(0)
    build = BUILDERS[production.builder]
    absent = production.absent

    def reduce(symbols: list[Any]) -> Any:
        for index in absent:
            symbols.insert(index, None)
        return build(*symbols)

    return reduce
