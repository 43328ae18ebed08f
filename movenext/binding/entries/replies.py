"""A made-up reply is taken to be the one that a request waits for.

if (_pending.TryRemove(reply.Id, out var source)) source.SetResult(reply);
if (line.StartsWith("OK")) source.SetResult(line);
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.made_up import MadeUp, overruled, tests_null
from movenext.semantics.expressions import Assignment, Call, FieldAccess, Lambda, PropertyAccess, StandIn
from movenext.semantics.hierarchy import invoke_method, library_name
from movenext.semantics.statements import Block, If, Jump, Return
from movenext.semantics.symbols import Field
from movenext.semantics.tree import Node, VariableAccess, map_children, walk
from movenext.semantics.types import NamedType, Type

_LOOKUPS = ("TryRemove", "Remove", "TryGetValue", "GetValueOrDefault", "ContainsKey", "this[]")
_SETTERS = ("SetResult", "TrySetResult")


def with_replies_matched(body: Block, made_up: MadeUp) -> Block:
    if not any(_is_setter(node) or _table_of(node) for node in walk(body)):
        return body
    # A function that registers a request looks for its own key, which means what it says.
    functions = [body, *(node for node in walk(body) if type(node) is Lambda)]
    owned = [list(walk(function, stop=Lambda)) for function in functions]
    lookups = {node for nodes in owned if not any(map(_registers, nodes)) for node in nodes if _is_lookup(node)}

    def decides_on_a_guess(branch: If) -> bool:
        is_looked_up = any(_table_of(node) for node in walk(branch.condition))
        is_guessed = branch.condition in made_up or made_up.is_compared(branch.condition, "==", "!=")
        return is_guessed and not is_looked_up and not tests_null(branch.condition)

    def rewrite(node: Any) -> Any:
        is_lookup = node in lookups
        node = map_children(node, rewrite)
        if is_lookup and node.arguments[0].value in made_up:
            key, *rest = node.arguments
            how = "pending entry" if type(node) is PropertyAccess else "pending key"
            return replace(node, arguments=[replace(key, value=overruled(key.value, how, node.receiver)), *rest])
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
    is_overruled = type(branch.condition) is StandIn and branch.condition.site.form == "condition"
    return len(then) == 1 and isinstance(then[0], Jump | Return) and not is_overruled


def _sets_later(statements: list[Any]) -> bool:
    return any(_is_setter(node) for statement in statements for node in walk(statement, stop=Lambda))


def _is_setter(node: Node) -> bool:
    return type(node) is Call and node.method.name in _SETTERS


def _table_of(node: Node) -> str:
    """The member that is used, if it is one of a dictionary of requests that wait."""
    if not isinstance(node, Call | PropertyAccess) or not isinstance(node.receiver, FieldAccess | VariableAccess):
        return ""
    type = node.receiver.type
    if not (isinstance(type, NamedType) and library_name(type) in ("Dictionary", "ConcurrentDictionary")):
        return ""
    return (node.method.name if isinstance(node, Call) else node.property.name) * _waits(type.arguments[1])


def _waits(entry: Type) -> bool:
    """A source, a callback, or an object that holds a source."""
    members = entry.definition.declared if isinstance(entry, NamedType) and not library_name(entry) else ()
    types = (entry, *(each.type for each in members if type(each) is Field))
    return invoke_method(entry) is not None or "TaskCompletionSource" in map(library_name, types)


def _is_lookup(node: Node) -> bool:
    return _table_of(node) in _LOOKUPS


def _registers(node: Node) -> bool:
    return "Add" in _table_of(node) or (type(node) is Assignment and _table_of(node.target) == "this[]")
