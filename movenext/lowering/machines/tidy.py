"""Taking out the jumps and labels that flattening leaves behind, and that a person would not have written."""

from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.jumps import always_leaves, map_statements
from movenext.semantics.statements import Block, Catch, If, Jump, Labeled, Try
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Statement, walk

_NONE: frozenset[Label] = frozenset()


def tidy(body: Block) -> Block:
    aliases: dict[Label, Label] = {}
    body = _without_idle_jumps(body, _NONE, aliases)
    nodes = list(walk(body))
    used = {aliases.get(node.label, node.label) for node in nodes if type(node) is Jump}
    placed = {node.label: node.label for node in nodes if type(node) is Labeled} | aliases

    def relabel(node: Any) -> Any:
        if type(node) is Jump and node.label in placed:
            return Jump(node.span, placed[node.label], "goto")
        if type(node) is Block:
            kept = [inner for inner in node.statements if type(inner) is not Labeled or inner.label in used]
            node = replace(node, statements=kept)
        return map_statements(node, relabel)

    tidied: Block = relabel(body)
    return tidied


def _without_idle_jumps(node: Any, ahead: frozenset[Label], aliases: dict[Label, Label]) -> Any:
    """`ahead` holds the labels that control reaches anyway by falling off the end of `node`."""
    match node:
        case Block():
            return replace(node, statements=_tidy_statements(node.statements, ahead, aliases))
        case Catch():
            return replace(node, body=_without_idle_jumps(node.body, ahead, aliases))
        case If() | Try():
            last = node.finally_body if isinstance(node, Try) else None
            return map_statements(
                node, lambda part: _without_idle_jumps(part, _NONE if part is last else ahead, aliases)
            )
    return node


def _tidy_statements(
    statements: list[Statement], ahead: frozenset[Label], aliases: dict[Label, Label]
) -> list[Statement]:
    kept: list[Statement] = []  # Last first.
    beyond_jump = _NONE
    for index in reversed(range(len(statements))):
        statement, following = statements[index], kept[-1] if kept else None
        match statement, following:
            case Labeled(label=label), Labeled(label=same):
                aliases[label] = same
                ahead |= {label}
                continue
            case Labeled(label=label), _:
                ahead |= {label}
                kept.append(statement)
                continue
            case Jump(label=label), _ if label in ahead or (index and always_leaves(statements[index - 1])):
                continue
            case If(then=Jump(label=label), otherwise=None), Jump() if label in beyond_jump:
                statement = If(statement.span, Factory(statement.span).negate(statement.condition), kept.pop())
        kept.append(_without_idle_jumps(statement, ahead, aliases))
        beyond_jump, ahead = ahead, _NONE
    return kept[::-1]
