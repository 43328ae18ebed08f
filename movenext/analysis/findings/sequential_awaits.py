"""Calls that need nothing from each other are awaited one after another.

Starting them together must be safe whatever undeclared code does with what it is given. So each call has to give a
result that is kept, share no result or object with an earlier one, change no variable, and stay off anything that
allows one operation at a time.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from operator import attrgetter

from msgspec import Struct

from movenext import syntax
from movenext.analysis.doubts import Doubt
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.history import Pause
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function, Outline, contains
from movenext.analysis.undeclared_calls import is_io_of_dotnet, may_overlap
from movenext.analysis.wording import duration, modeled, on_lines
from movenext.frameworks.efcore.advice import DB_CONTEXT
from movenext.frameworks.testing import is_test
from movenext.semantics import core
from movenext.semantics.hierarchy import is_value_type
from movenext.syntax.naming import called_name, last_name, receiver_of, without_configure_await
from movenext.trace import events

_ALWAYS_EVALUATE = (
    *(syntax.Declarator, syntax.Assignment, syntax.Initializer, syntax.ObjectCreation, syntax.AnonymousMember),
    *(syntax.AnonymousObject, syntax.Argument, syntax.Invocation, syntax.Tuple, syntax.Binary),
)


class _Fetch(Struct):
    """`var name = await call;`, or with no name an await inside a larger expression."""

    statement: syntax.Statement
    name: str
    awaited: syntax.Await
    call: syntax.Invocation
    start: int
    duration: int


class _Row(Struct):
    fetches: list[_Fetch] = []
    taken: set[str] = set()
    """The names of the calls' results and of the objects that they were given, and the text of the calls."""


def detect(seen: Observation) -> Iterator[Fault]:
    if is_test(seen.entry.method) or seen.run.outcome != "completed":
        return
    pauses = {pause.suspended.span: pause for call in seen.history.calls.values() for pause in call.pauses}
    fetches = (_as_fetch(seen, pause) for _, pause in sorted(pauses.items()))
    rows: list[_Row] = []
    for fetch in filter(None, fetches):
        if not rows or not _can_join(seen.outline, rows[-1], fetch):
            rows.append(_Row())
        rows[-1].fetches.append(fetch)
        rows[-1].taken |= {fetch.name, seen.outline.text(fetch.call), *_objects_given(seen.outline, fetch.call)} - {""}
    for row in (each.fetches for each in rows if len(each.fetches) > 1):
        if all(_may_run_beside_others(seen, pauses[each.awaited.span], each.call) for each in row):
            yield _fault(seen, row)


def _as_fetch(seen: Observation, pause: Pause) -> _Fetch | None:
    outline, awaited = seen.outline, seen.outline.at(pause.suspended.span)
    if not isinstance(awaited, syntax.Await) or not pause.resumed or pause.resumed.time == pause.suspended.time:
        return None
    call, parent, statement = (
        without_configure_await(awaited.operand),
        outline.parent(awaited),
        outline.statement_of(awaited),
    )
    if not isinstance(statement, syntax.LocalDeclaration | syntax.ExpressionStatement | syntax.Return):
        return None
    if not isinstance(call, syntax.Invocation) or any(isinstance(each, syntax.Await) for each in syntax.walk(call)):
        return None
    if getattr(statement, "modifiers", None) or outline.loop_around(statement) or parent is statement:
        return None
    inside = takewhile(lambda each: each is not statement, outline.around(awaited))
    if any(
        not isinstance(each, _ALWAYS_EVALUATE) or getattr(each, "operator", "") in ("&&", "||", "??") for each in inside
    ):
        return None
    name = ""
    if isinstance(parent, syntax.Declarator):
        # A call whose result nobody reads may be made for its effect.
        name = parent.name if outline.mentions(parent) or is_io_of_dotnet(seen, call) else "_"
    elif isinstance(parent, syntax.Assignment) and parent.operator == "=" and outline.parent(parent) is statement:
        name = last_name(parent.target)
    start = pause.suspended.time
    return None if name == "_" else _Fetch(statement, name, awaited, call, start, pause.resumed.time - start)


def _can_join(outline: Outline, row: _Row, fetch: _Fetch) -> bool:
    """Whether the await is in the same statement as the one before, or in the next but for logging."""
    previous = row.fetches[-1]
    if previous.statement is not fetch.statement:
        siblings = outline.siblings(fetch.statement)
        if not (previous.name and fetch.name and siblings is outline.siblings(previous.statement) and siblings):
            return False
        first, last = (bisect_left(siblings, each.statement.span, key=attrgetter("span")) for each in (previous, fetch))
        if not all(_only_logs(outline, each) for each in siblings[first + 1 : last]):
            return False
    # A result that goes into a field reaches the methods that read that field.
    used = [fetch.call, *(each.node for each in _reached(outline, fetch.call))]
    names = {last_name(node) for each in used for node in syntax.walk(each) if not _is_local_to(outline, each, node)}
    return row.taken.isdisjoint({outline.text(fetch.call), *names})


def _objects_given(outline: Outline, call: syntax.Invocation) -> Iterator[str]:
    """The objects passed to the call, which may change them for a later call to read."""
    for value in (each.value for each in call.arguments):
        type = outline.type_of(value) if outline.symbol_of(value) else None
        if type and not is_value_type(type) and type != core.STRING:
            yield last_name(value)


def _is_local_to(outline: Outline, scope: syntax.Node, name: syntax.Node) -> bool:
    symbol = outline.symbol_of(name)
    return symbol is not None and contains(scope.span, symbol.span)


def _only_logs(outline: Outline, statement: syntax.Statement) -> bool:
    name = outline.api_name(statement.expression) if isinstance(statement, syntax.ExpressionStatement) else ""
    return name.startswith(("Log", "WriteLine")) and not any(
        type(each) is syntax.Await for each in syntax.walk(statement)
    )


def _reached(outline: Outline, call: syntax.Invocation) -> list[Function]:
    """The user's own methods that the call leads to."""
    return outline.with_callees(filter(None, [outline.function_called(call)]))


def _may_run_beside_others(seen: Observation, pause: Pause, call: syntax.Invocation) -> bool:
    history, outline = seen.history, seen.outline
    task = history.task_of(pause.suspended.awaited)
    under = list(history.underlying(task)) if task else []
    uses = filter(None, (seen.operation_of.get(each.created.task.id) for each in under))
    start = task.call.started if task and task.call else pause.suspended
    if any(history.between(kind, start, pause.resumed) for kind in (events.Acquired, events.Signaled)):
        return False
    return (
        any(each.created.kind in ("io", "delay", "delegate") for each in under)
        and all(may_overlap(seen, use) for use in uses)
        and not any(_changes_state(outline, each) for each in _reached(outline, call))
    )


def _changes_state(outline: Outline, function: Function) -> bool:
    """Whether it assigns anything but its locals, or makes a call only for its effect on something else."""
    targets: list[syntax.Node] = []
    for node in function.nodes:
        if isinstance(node, syntax.Assignment) and not isinstance(outline.parent(node), syntax.Initializer):
            targets.append(node.target)
        elif isinstance(node, syntax.Unary | syntax.Postfix) and node.operator in ("++", "--"):
            targets.append(node.operand)
        elif isinstance(node, syntax.ExpressionStatement) and not _only_logs(outline, node):
            call = without_configure_await(getattr(node.expression, "operand", node.expression))
            receiver = receiver_of(call)
            targets += [receiver] if receiver and (outline.symbol_of(receiver) or outline.is_stand_in(call)) else []
    is_own = partial(_is_local_to, outline, function.node)
    return any(last_name(target) != "_" and not any(map(is_own, syntax.walk(target))) for target in targets)


def _fault(seen: Observation, row: list[_Fetch]) -> Fault:
    brief, first = seen.outline.brief, row[0]
    steps = [seen.step(first.awaited, f"{brief(first.call)} takes {duration(first.duration)}.")]
    for each in row[1:]:
        text = f"{brief(each.call)} uses no earlier result, but starts only at {duration(each.start)}."
        steps.append(seen.step(each.awaited, text))
    times, where = [each.duration for each in row], on_lines(step.line for step in steps)
    message = f"The awaits {where} take {duration(sum(times))} in sequence, and {modeled(max(times))} together."
    advice = f"If they share no {DB_CONTEXT} or connection, start them all and then await Task.WhenAll."
    remedy = partial(_start_together, seen.outline, row)
    return Fault(first.awaited.span, message, steps, lambda: [remedy()], advice, doubt=lambda: Doubt.BRIEF)


@rewriting
def _start_together(editor: Editor, row: list[_Fetch]) -> Remedy:
    outline = editor.outline
    names: list[str] = []
    for each in row:
        stem = each.name.lstrip("_") or called_name(each.call).removesuffix("Async").removeprefix("Get") or "result"
        names.append(editor.fresh_name(f"{stem[0].lower()}{stem[1:]}Task"))
    starts = [f"var {name} = {outline.text(each.call)};" for name, each in zip(names, row, strict=True)]
    configured = outline.text(row[0].awaited.operand).removeprefix(outline.text(row[0].call))
    editor.insert_above(row[0].statement, *starts, f"await Task.WhenAll({', '.join(names)}){configured};")
    for name, each in zip(names, row, strict=True):
        editor.replace(each.call, name)
    return editor.remedy(
        "start the calls together, and await Task.WhenAll",
        f"This is right only if the calls share no {DB_CONTEXT} or connection, and their order does not matter.",
    )
