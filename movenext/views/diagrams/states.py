"""A machine's states. Each await is three boxes, as it is three steps of `MoveNext`:

await --finished: fast path--> continues
  '--not finished--> suspended --resumes--^

In a long method, each is one box.
"""

from collections import defaultdict

from movenext.analysis.assumptions import tidied
from movenext.analysis.wording import counted, listed
from movenext.interpreter.sites import name_of
from movenext.pipeline import Snippet
from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics import statements as s
from movenext.semantics.patterns import NotPattern
from movenext.semantics.program import Machine, Program
from movenext.semantics.tree import Expression, VariableAccess, walk
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.text import SourceText, Span
from movenext.views.diagrams.caption import BoxLook, Caption, Framing, Legend, LineLook, only_used
from movenext.views.diagrams.flow import Flow, Stop
from movenext.views.diagrams.graph import Edge, Graph, Group, Node, render_graph
from movenext.views.diagrams.text import one_line, shortened, wrapped
from movenext.views.diagrams.transitions import Choice, Transition, transitions

_BOX_CELLS, _EDGE_CELLS = 36, 30
_LONGEST_CODE, _LONGEST_CONDITION = 90, 44
_CHOICES_SHOWN = 2
_MOST_ARROWS_TO_AN_END = 6
_MOST_AWAITS_IN_FULL = 12
_BRIEF = "Each await is one box, which suspends only if what it awaits has not finished."
_FOLDED = "Arrows from far away to an end are folded: a box says `may return` or `may throw` instead."
_HEADERS = ("await foreach", "await using")
_LEGEND: Legend = {
    "running": "runs on a thread",
    "suspended": "MoveNext has returned, and no thread waits",
    "end": "start or end",
    "thick": "fast path",
    "dashed": "exception",
}


def draw(snippet: Snippet, format: str, method: str | None, framing: Framing) -> str:
    program = snippet.readable
    machines = _chosen(program, method)
    if not machines:
        said = "There is no async function or iterator here, so there is no state machine."
        return render_graph(
            Graph.of_message(said), framing.around(Caption("No state machine", said, {}, []), []), format
        )
    wording = _Wording(snippet)
    drawn = [_MachineGraph(program, machine, wording) for machine in machines]
    graph = Graph([each.group() for each in drawn])
    names = [_heading(machine, snippet.source) for machine in machines]
    if len(machines) == 1:
        title = f"The state machine of {names[0]}"
    else:
        title = f"The state machines of {len(machines)} functions"
        for group, name in zip(graph.groups, names, strict=True):
            group.title = shortened(one_line(name), _LONGEST_CODE)
    description = " ".join(_described(*pair, snippet.source) for pair in zip(names, machines, strict=True))
    notes = [f"Assumed: {' '.join(notes)}"] if (notes := tidied(snippet)) else []
    if any(each.has_folded for each in drawn):
        notes.insert(0, _FOLDED)
    if any(each.is_brief for each in drawn):
        notes.insert(0, _BRIEF)
    caption = Caption(title, description, only_used(_LEGEND, graph.looks), notes)
    return render_graph(graph, framing.around(caption, (machine.function.span for machine in machines)), format)


def _chosen(program: Program, method: str | None) -> list[Machine]:
    machines = sorted(program.machines, key=lambda each: each.function.span)
    chosen = [machine for machine in machines if method is None or method in _names(machine)]
    if method is not None and not chosen:
        known = listed(_names(machine)[0] for machine in machines) if machines else "none"
        raise SourceError(Diagnostic(f"no async function or iterator is named {method}; there is {known}"))
    return chosen


def _names(machine: Machine) -> tuple[str, str]:
    """The names by which a machine can be asked for. A lambda also goes by that of the function around it."""
    name = name_of(machine.function).removeprefix("lambda in ")
    return name, f"{machine.member.container.name}.{name}"


def _heading(machine: Machine, source: SourceText) -> str:
    return f"{name_of(machine.function)}, line {source.line_of(machine.function.span.start)}"


def _described(name: str, machine: Machine, source: SourceText) -> str:
    stops = [f"state {state.number} on line {source.line_of(state.span.start)}" for state in machine.states]
    return f"{name}, can suspend in {counted(len(stops), 'place')}{f': {listed(stops)}' if stops else ''}."


class _Wording:
    """Finds, by span, the user's own text for the statements and conditions of a lowered body."""

    def __init__(self, snippet: Snippet) -> None:
        self._source = snippet.source
        self._conditions: dict[Span, Expression] = {}
        self._catches: dict[Span, s.Catch] = {}
        for body in snippet.bound.bodies.values():
            for node in walk(body):
                if isinstance(node, s.If | s.Loop | e.Conditional) and node.condition:
                    self._conditions[_without_negation(node.condition)[0].span] = node.condition
                elif isinstance(node, s.Catch):
                    self._catches[node.span] = node

    def line(self, span: Span) -> int:
        return self._source.line_of(span.start)

    def code(self, span: Span, most: int = _LONGEST_CODE) -> str:
        text = one_line(self._source[span])
        # The span of a statement's header stops short of its closing parenthesis.
        return shortened(text + ")" * (text.startswith(_HEADERS) and text.count("(") > text.count(")")), most)

    def choice(self, choice: Choice) -> str:
        """The text of a branch. It is empty for one that lowering generated."""
        if isinstance(choice, s.Catch):
            written = self._catches.get(choice.span)
            return self.code(Span(written.span.start, written.body.span.start), _LONGEST_CONDITION) if written else ""
        condition, holds = choice
        core_condition, is_negated = _without_negation(condition)
        if type(core_condition) is e.FieldAccess and core_condition.field.name == "<>w__disposeMode":
            return "if disposed" if holds != is_negated else ""
        if (original := self._conditions.get(core_condition.span)) is None:
            return ""
        core_original, was_negated = _without_negation(original)
        # Spilling replaces parts of a condition, and then only an await still has a value that can be named.
        if type(core_original) is not type(core_condition) and type(core_original) not in (e.Await, VariableAccess):
            return ""
        word = "if" if holds == (is_negated == was_negated) else "unless"
        return f"{word} {self.code(original.span, _LONGEST_CONDITION)}"


def _without_negation(condition: Expression) -> tuple[Expression, bool]:
    """Strips a condition's negations, and tells their parity. Lowering negates a condition to jump past its block."""
    if type(condition) is e.Unary and condition.operator == "!" and condition.method is None:
        inner, is_negated = _without_negation(condition.operand)
        return inner, not is_negated
    if type(condition) is e.Is:
        pattern, is_negated = condition.pattern, False
        while type(pattern) is NotPattern:
            pattern, is_negated = pattern.pattern, not is_negated
        return condition, is_negated
    return condition, type(condition) is e.Binary and condition.operator == "!="


class _MachineGraph:
    def __init__(self, program: Program, machine: Machine, wording: _Wording) -> None:
        self._machine = machine
        self._wording = wording
        self._body = program.bodies[machine.move_next]
        self._spans = {state.number: state.span for state in machine.states}
        self.has_folded = False
        self.is_brief = sum(not machine.yields_in(state.number) for state in machine.states) > _MOST_AWAITS_IN_FULL
        self._group = Group([], [])
        self._entrances: dict[Stop, Node] = {}
        self._exits: dict[Stop, Node] = {}

    def group(self) -> Group:
        found = transitions(Flow(self._machine, self._body))
        leaving: defaultdict[Stop, list[Transition]] = defaultdict(list)
        for transition in found:
            leaving[transition.source].append(transition)
        order, loops = _in_order(leaving)
        for stop in sorted(order, key=lambda each: each.kind in ("result", "exception")):
            self._add(stop)
        folded = self._fold(found)
        for own in leaving.values():
            # A choice that all the outgoing transitions share does not tell them apart.
            onward = [set(each.choices) for each in own if not each.throws]
            common = set.intersection(*onward) if onward else set()
            for each in (each for each in own if each not in folded):
                lines = self._label(each, common, (each.source, each.target) in loops)
                look: LineLook = "dashed" if each.throws else "solid"
                self._group.edges.append(Edge(self._exits[each.source], self._entrances[each.target], lines, look))
        return self._group

    def _fold(self, found: list[Transition]) -> set[Transition]:
        """Keeps only the last of many arrows to the same end, which in a long method would bury the rest."""
        folded: set[Transition] = set()
        places = {stop: place for place, stop in enumerate(self._exits)}
        for end, words in (("result", "may return"), ("exception", "may throw")):
            arriving = [each for each in found if each.target.kind == end]
            if len(arriving) > _MOST_ARROWS_TO_AN_END:
                last = max((each.source for each in arriving), key=places.__getitem__)
                folded.update(each for each in arriving if each.source != last)
                for source in dict.fromkeys(each.source for each in arriving if each.source != last):
                    self._exits[source].lines.append(words)
        self.has_folded = bool(folded)
        return folded

    def _label(self, transition: Transition, common: set[Choice], loops: bool) -> list[str]:
        choices = [self._wording.choice(each) for each in transition.choices if each not in common]
        told = list(dict.fromkeys(filter(None, choices)))
        if len(told) > _CHOICES_SHOWN:
            told[1:-1] = ["…"]
        if transition.throws and not any(each.startswith("catch") for each in told):
            told = ["throws"]
        return wrapped(", ".join(["loops"] * loops + told), _EDGE_CELLS)

    def _node(self, look: BoxLook, *paragraphs: str) -> Node:
        node = Node([line for paragraph in paragraphs for line in wrapped(paragraph, _BOX_CELLS)], look)
        self._group.nodes.append(node)
        return node

    def _add(self, stop: Stop) -> None:
        if stop.kind == "await":
            self._entrances[stop], self._exits[stop] = self._await(stop.state)
        elif stop.kind == "join":
            self._entrances[stop] = self._exits[stop] = self._node("running", "paths join")
        elif stop.kind == "yield":
            span = self._spans[stop.state]
            code = f"line {self._wording.line(span)}: {self._wording.code(span)}"
            self._entrances[stop] = self._exits[stop] = self._node("suspended", code, f"rests in state {stop.state}")
        else:
            self._entrances[stop] = self._exits[stop] = self._node("end", *self._boundary(stop))

    def _await(self, state: int) -> tuple[Node, Node]:
        span = self._spans[state]
        line = self._wording.line(span)
        code = f"line {line}: {self._wording.code(span)}", *self._implied_call(state)
        if self.is_brief:
            only = self._node("suspended", *code, f"may suspend in state {state}")
            return only, only
        reached = self._node("running", *code)
        suspended = self._node("suspended", f"suspended in state {state}")
        continued = self._node("running", f"line {line} continues")
        self._group.edges += (
            Edge(reached, suspended, ["not finished"]),
            Edge(suspended, continued, ["resumes"]),
            Edge(reached, continued, ["finished"], "thick"),
        )
        return reached, continued

    def _implied_call(self, state: int) -> list[str]:
        """The call that an `await foreach` or `await using` awaits, which the user did not write."""
        words = self._wording.code(self._spans[state]).replace("(", " ").split()
        if words[:2] == ["await", "using"]:
            return ["its DisposeAsync()"]
        if words[:2] == ["await", "foreach"]:
            is_first = min(each for each, span in self._spans.items() if span == self._spans[state]) == state
            return ["its MoveNextAsync()" if is_first else "its DisposeAsync()"]
        return []

    def _boundary(self, stop: Stop) -> tuple[str, ...]:
        function = self._machine.function
        if not function.is_async:
            ends = {"start": ("first MoveNext", "state 0"), "result": ("no more items", "state -1")}
            return ends.get(stop.kind, ("MoveNext throws",))
        if function.is_iterator:
            start = "first MoveNextAsync", "state -3"
            result, exception = "no more items", "MoveNextAsync fails"
        elif function.return_type == core.VOID:
            start = "starts on the caller's thread", "state -1"
            result, exception = "returns", "rethrown on the context or pool"
        else:
            start = "starts on the caller's thread", "state -1"
            result, exception = "its task completes", "its task fails or is canceled"
        return start if stop.kind == "start" else (result if stop.kind == "result" else exception, "state -2")


def _in_order(leaving: dict[Stop, list[Transition]]) -> tuple[list[Stop], set[tuple[Stop, Stop]]]:
    """The stops in topological order, and the back edges."""
    start = Stop("start")
    is_open, loops = {start: True}, set()
    finished = []
    path = [(start, iter(leaving.get(start, ())))]
    while path:
        stop, rest = path[-1]
        if (transition := next(rest, None)) is None:
            is_open[stop] = False
            finished.append(path.pop()[0])
        elif transition.target not in is_open:
            is_open[transition.target] = True
            path.append((transition.target, iter(leaving.get(transition.target, ()))))
        elif is_open[transition.target]:
            loops.add((stop, transition.target))
    return finished[::-1], loops
