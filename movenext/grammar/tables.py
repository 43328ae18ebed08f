"""Lark's LALR tables for csharp.lark, kept in a private cache because they take seconds to build.

Lark's own cache is a pickle that takes longer to load than a snippet takes to explain. This one is plain data, and a
state is unpacked only when the parser first reaches it.
"""

from pathlib import Path
from zlib import crc32

import lark
from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift
from msgspec import Raw, Struct, msgpack

GRAMMAR = Path(__file__).with_name("csharp.lark")


class Production(Struct, array_like=True):
    origin: str
    size: int
    builder: str | None
    """The function that makes the node, or None to pass the one symbol on."""
    absent: list[int]
    """Where the function's arguments are None, for optional symbols that this production leaves out."""


class Tables(Struct, array_like=True):
    symbols: list[str]
    """Keywords and punctuation go by their text, and rules are in angle brackets."""
    productions: list[Production]
    rows: list[Raw]
    """For each state, its symbols and their actions: a state to shift to, or the complement of a production."""
    start_state: int
    end_state: int


def load_tables() -> Tables:
    # This file is part of the key because it defines the format.
    key = crc32(GRAMMAR.read_bytes() + Path(__file__).read_bytes() + lark.__version__.encode())
    from movenext.platform.cache import cached

    return msgpack.decode(cached(f"grammar-{key:08x}.tables", lambda: msgpack.encode(_build_tables())), type=Tables)


def build_lark() -> lark.Lark:
    return lark.Lark(GRAMMAR.read_text("utf-8"), parser="lalr", lexer="basic", keep_all_tokens=True)


def _build_tables() -> Tables:
    parser = build_lark()
    table = parser.parser.parser.parser.parse_table
    spellings = {terminal.name: terminal.pattern.value for terminal in parser.terminals}
    spellings |= {rule.origin.name: f"<{rule.origin.name}>" for rule in parser.rules}
    symbols = {name: index for index, name in enumerate(sorted({n for row in table.states.values() for n in row}))}
    rules = {rule: index for index, rule in enumerate(parser.rules)}
    rows = []
    for state in range(len(table.states)):
        row = table.states[state]
        actions = [target if action is Shift else ~rules[target] for action, target in row.values()]
        rows.append(Raw(msgpack.encode(([symbols[name] for name in row], actions))))
    return Tables(
        [str(spellings.get(name, name)) for name in symbols],
        [_production(rule) for rule in rules],
        rows,
        table.start_states["start"],
        table.end_states["start"],
    )


def _production(rule: Rule) -> Production:
    passes_on = rule.options.expand1 and not rule.alias and len(rule.expansion) == 1
    builder = None if passes_on else str(rule.alias or rule.origin.name)
    absent = [index for index, is_absent in enumerate(rule.options.empty_indices) if is_absent]
    return Production(f"<{rule.origin.name}>", len(rule.expansion), builder, absent)
