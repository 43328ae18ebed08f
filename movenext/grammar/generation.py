"""Has Lark build the LALR tables, which takes seconds, and turns them into plain data."""

import lark
from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift
from msgspec import Raw, msgpack

from movenext.grammar.tables import GRAMMAR, Production, Tables


def build_lark() -> lark.Lark:
    return lark.Lark(GRAMMAR.read_text("utf-8"), parser="lalr", lexer="basic", keep_all_tokens=True)


def build_tables() -> Tables:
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
