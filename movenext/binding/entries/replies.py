"""A made-up reply is taken to be the one that a request waits for.

if (_pending.TryRemove(reply.Id, out var source)) source.SetResult(reply);
if (line.StartsWith("OK")) source.SetResult(line);
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.lookups import is_lookup, lookups_of_others_entries, with_key_overruled
from movenext.binding.entries.made_up import MadeUp, is_overruled, overruled, tests_null
from movenext.semantics.expressions import Call, Lambda, PropertyAccess
from movenext.semantics.hierarchy import invoke_method, library_name
from movenext.semantics.standins import RESULT_SETTERS
from movenext.semantics.statements import Block, If, Jump, Return
from movenext.semantics.symbols import Field
from movenext.semantics.tree import Node, map_children, walk
from movenext.semantics.types import NamedType, Type


def with_replies_matched(body: Block, made_up: MadeUp) -> Block:
    if not any(_is_setter(node) or _finds_a_request(node) for node in walk(body)):
        return body
    lookups = set(filter(_finds_a_request, lookups_of_others_entries(body)))

    def decides_on_a_guess(branch: If) -> bool:
        is_looked_up = any(map(is_lookup, walk(branch.condition)))
        is_guessed = branch.condition in made_up or made_up.is_compared(branch.condition, "==", "!=")
        return (
            is_guessed and not is_looked_up and not is_overruled(branch.condition) and not tests_null(branch.condition)
        )

    def rewrite(node: Any) -> Any:
        is_reply = node in lookups
        node = map_children(node, rewrite)
        if is_reply and node.arguments[0].value in made_up:
            return with_key_overruled(node, "pending entry" if type(node) is PropertyAccess else "pending key")
        if type(node) is If and any(map(_is_setter, walk(node.then, stop=Lambda))) and decides_on_a_guess(node):
            return replace(node, condition=overruled(node.condition, "is the reply"))
        if type(node) is Block:
            statements = list(node.statements)
            for index, each in enumerate(statements):
                if type(each) is If and _only_leaves(each) and _sets_later(statements[index + 1 :]):
                    if decides_on_a_guess(each):
                        statements[index] = replace(each, condition=overruled(each.condition, "is another reply"))
            return replace(node, statements=statements)
        return node

    matched: Block = rewrite(body)
    return matched


def _only_leaves(branch: If) -> bool:
    then = branch.then.statements if type(branch.then) is Block else [branch.then]
    return len(then) == 1 and isinstance(then[0], Jump | Return)


def _sets_later(statements: list[Any]) -> bool:
    return any(_is_setter(node) for statement in statements for node in walk(statement, stop=Lambda))


def _is_setter(node: Node) -> bool:
    return type(node) is Call and node.method.name in RESULT_SETTERS


def _finds_a_request(node: Node) -> bool:
    table = node.receiver if isinstance(node, Call | PropertyAccess) and is_lookup(node) else None
    return table is not None and isinstance(table.type, NamedType) and _waits(table.type.arguments[1])


def _waits(entry: Type) -> bool:
    """A source, a callback, or an object that holds a source."""
    members = entry.definition.declared if isinstance(entry, NamedType) and not library_name(entry) else ()
    types = (entry, *(each.type for each in members if type(each) is Field))
    return invoke_method(entry) is not None or "TaskCompletionSource" in map(library_name, types)
