"""Code that is written never to end, and so need not be followed as far as the limit on steps."""

from movenext.binding.entries.loops import has_no_exit
from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics import statements as s
from movenext.semantics.program import Entry, Program
from movenext.semantics.standins import is_task
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Node, VariableAccess, children, descendants, walk

_WAYS_OUT = frozenset({"Exit", "FailFast", "Interrupt", "IsBackground"})
_JOINS = frozenset({"Wait", "WaitAll", "GetResult", "Start"})
"""Calls that wait for work. `Start` is one, since the process waits for a thread that is started."""
_PASSED_ON = frozenset({"Run", "WhenAll", "ConfigureAwait", "GetAwaiter"})
DRAINS = frozenset({"ReadAllAsync", "WaitToReadAsync", "GetConsumingEnumerable"})
_WRITES = frozenset({"WriteAsync", "TryWrite", "Add"})
_FUNCTIONS = (e.Lambda, s.LocalFunction)
_EXITS = frozenset({s.Return, s.Jump})


class EndlessCode:
    def __init__(self, program: Program) -> None:
        nodes = [node for body in program.bodies.values() for node in descendants(body)]
        self._bodies = program.bodies | {node.method: node.body for node in nodes if type(node) is s.LocalFunction}
        self._values = {node.variable: node.value for node in nodes if type(node) is s.Declaration}
        self._names = _names_in(nodes)
        self._throws = any(type(node) is e.Throw or getattr(node, "overflow", None) == "checked" for node in nodes)
        loops = (node for node in nodes if type(node) is s.Loop and has_no_exit(node))
        is_completed = any("Complete" in name for name in self._names)
        self._fills_for_ever = not is_completed and any(_WRITES & _names_in(list(walk(loop))) for loop in loops)
        self._known: dict[Method, bool] = {}

    def never_returns(self, entry: Entry) -> bool:
        """Whether the entry is sure to reach a loop or a recursion that nothing leaves, and to wait for it."""
        return not entry.stops_itself and self._names.isdisjoint(_WAYS_OUT) and self._calls(entry.method)

    def _calls(self, method: Method) -> bool:
        if method not in self._known:
            self._known[method] = True  # Only what always runs is followed, so coming back here never ends.
            self._known[method] = method in self._bodies and self._is_endless(self._bodies[method], False)
        return self._known[method]

    def _is_endless(self, node: Node, is_waited_for: bool) -> bool:
        match node:
            case s.Loop() if has_no_exit(node):
                return not self._throws or _swallows_everything(node.body)
            case s.Loop(condition=Node() as source) | s.ForEach(collection=source):
                return self._fills_for_ever and not _leaves(node) and bool(DRAINS & _names_in(list(walk(source))))
            case VariableAccess() if is_waited_for:
                value = self._values.get(node.variable)
                return value is not None and self._is_endless(value, True)
            case e.Lambda():
                return is_waited_for and self._is_endless(node.body, False)
            case e.Call() if node.method in self._bodies:
                return (is_waited_for or not (node.method.is_async or is_task(node.type))) and self._calls(node.method)
            case e.Call() if node.method.name not in _JOINS and not (is_waited_for and node.method.name in _PASSED_ON):
                return False
            case e.Call() | e.Await() | s.Return():
                return any(self._is_endless(part, True) for part in children(node))
            case (
                s.Block()
                | s.ExpressionStatement()
                | s.Using()
                | e.Argument()
                | e.ArrayCreation()
                | e.ObjectCreation()
                | e.Conversion()
                | e.CollectionExpression()
            ):
                for part in children(node):
                    if self._is_endless(part, is_waited_for):
                        return True
                    if _leaves(part):
                        break
        return False


def _names_in(nodes: list[Node]) -> set[str]:
    """The names of the library's members that the nodes use."""
    members = [node.method for node in nodes if type(node) is e.Call]
    used = [*members, *(node.property for node in nodes if type(node) is e.PropertyAccess)]
    return {each.name for each in used if each.container.origin == "library"}


def _leaves(node: Node) -> bool:
    return type(node) not in _FUNCTIONS and not _EXITS.isdisjoint(map(type, walk(node, _FUNCTIONS)))


def _swallows_everything(body: Node) -> bool:
    only = body.statements[0] if type(body) is s.Block and len(body.statements) == 1 else None
    takes_all = (each for each in (only.catches if type(only) is s.Try else []) if each.type in (None, core.EXCEPTION))
    return any(not clause.filter and not any(type(each) is e.Throw for each in walk(clause)) for clause in takes_all)
