"""Every item of a collection starts an operation at once, with nothing to limit how many."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.history import TaskRecord
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS, Outline
from movenext.analysis.report import Step
from movenext.library.standins.roles import may_share_a_connection
from movenext.semantics import core
from movenext.syntax.naming import called_name, last_name, receiver_of
from movenext.trace import events

_MANY = 100
_LIMIT = 8
_LIMITERS = frozenset({"Take", "Chunk", "Batch", "WhenAny", "Skip"})


def detect(seen: Observation) -> Iterator[Fault]:
    outline, history = seen.outline, seen.history
    if any(each.resource.kind == "semaphore" for each in history.of(events.Acquired)):
        return
    reported = set()
    for line, tasks in list(history.tasks_on_line.items()):
        waits = [
            each for each in tasks if each.created.kind == "io" or (each.created.kind == "delay" and each.created.call)
        ]
        if len(waits) < 2 or _peak(seen, waits) < len(waits):
            continue
        fan_out = _fan_out(seen, waits[0])
        if fan_out is None or fan_out[0] in reported or _is_limited(outline, fan_out[0]):
            continue
        site, items, call = fan_out
        is_unknown = items is not None and _comes_from_outside(seen, items)
        if len(waits) > _MANY or is_unknown:
            reported.add(site)
            name, at = seen.task_name(waits[0]), outline.line(site)
            size = (
                f"{outline.brief(items)} was given {len(waits)} items here, but nothing limits its size."
                if items and is_unknown
                else "Only the number of items limits that."
            )
            steps = [
                Step(at, f"Each item starts its work without waiting for the others. {size}"),
                Step(
                    line,
                    f"All {len(waits):,} calls of {name} are in flight together. No thread is held, "
                    "but sockets, memory and the other side are.",
                ),
            ]
            count = "Nothing limits how many" if is_unknown else f"All {len(waits):,}"
            message = f"{count} calls of {name} run at once, from line {at}."
            yield Fault(
                at,
                message,
                steps,
                partial(_remedies, outline, site, call),
                "Use Parallel.ForEachAsync, or a SemaphoreSlim.",
            )


def _peak(seen: Observation, tasks: list[TaskRecord]) -> int:
    """How many had started when the first ended."""
    first_end = min(seen.history.position(each.completed) for each in tasks)
    return sum(seen.history.position(each.created) < first_end for each in tasks)


def _fan_out(
    seen: Observation, task: TaskRecord
) -> tuple[syntax.Node, syntax.Expression | None, syntax.Invocation] | None:
    """The `Select` or the loop that started it, its collection, and the call that it makes."""
    outline, callers = seen.outline, seen.history.callers(task.created)
    delegates = [each.line for each in (task.within, *(call.within for call in callers)) if each]
    for line in (task.line, *(call.started.called_at for call in callers), *delegates):
        for call in reversed(outline.task_calls_on(line)):
            select = outline.receiving_call(outline.function_of(call).node)
            if select and called_name(select) == "Select":
                return select, receiver_of(select), call
            query = outline.enclosing(call, syntax.Query)
            if query and isinstance(first := query.clauses[0], syntax.FromClause):
                return query, first.source, call
            loop = next((each for each in outline.around(call) if isinstance(each, LOOPS)), None)
            if loop and not outline.enclosing(call, syntax.Await):
                return loop, loop.collection if isinstance(loop, syntax.ForEach) else None, call
        for select in outline.calls_on(line, "Select"):
            return select, receiver_of(select), select
    return None


def _is_limited(outline: Outline, site: syntax.Node) -> bool:
    """By batches of any kind, which a collection of three items is too small to show."""
    is_batched = isinstance(site, LOOPS) and any(called_name(each) == "WhenAll" for each in syntax.walk(site))
    return is_batched or any(called_name(each) in _LIMITERS for each in outline.function_of(site).nodes)


def _comes_from_outside(seen: Observation, items: syntax.Expression) -> bool:
    """Whether the collection is made up: an undeclared thing, or an argument of the entry point."""
    outline = seen.outline
    items = outline.resolved(items)
    while not outline.is_stand_in(items) and (
        source := items.operand if isinstance(items, syntax.Await) else receiver_of(items)
    ):
        items = outline.resolved(source)
    function = outline.function_of(items)
    is_entry = function.node.span == seen.entry.span
    return outline.is_stand_in(items) or (is_entry and last_name(items) in [each.name for each in function.parameters])


def _remedies(outline: Outline, site: syntax.Node, call: syntax.Invocation) -> list[Remedy | None]:
    return [_throttle(outline, site) if isinstance(site, syntax.Invocation) else _in_batches(outline, call)]


@rewriting
def _throttle(editor: Editor, select: syntax.Invocation) -> Remedy:
    outline = editor.outline
    work, statement = select.arguments[0].value, outline.statement_of(select)
    method = outline.method_of(outline.functions[work]) if isinstance(work, syntax.Lambda) else None
    if not isinstance(work, syntax.Lambda) or method is None:
        raise DoesNotFitError
    if isinstance(work.body, syntax.Expression):
        is_unknown = method.return_type == core.TASK_OF.of(core.UNKNOWN)
        has_result = _are_results_read(outline, select) if is_unknown else method.return_type != core.TASK
        editor.before(work.body, "return " * has_result + "await " * (not method.is_async))
    elif not method.is_async:
        raise DoesNotFitError
    gate, lines = editor.fresh_name("throttle"), editor.body_lines(work.body)
    if statement:
        editor.insert_above(statement, f"var {gate} = new SemaphoreSlim({_LIMIT});")
    else:
        member = outline.function_of(select).node
        field = f"static readonly SemaphoreSlim {gate} = new SemaphoreSlim({_LIMIT});"
        editor.before(member, f"{field}\n{editor.margin(member)}")
    editor.before(work, "async " * (not method.is_async))
    wait = f"await {gate}.WaitAsync({outline.token_in_scope(select) or ''});"
    guarded = [f"try {{ {lines[0]} }}"] if len(lines) == 1 else ["try", *editor.block(lines)]
    editor.rewrite(work.body, work.body, editor.block([wait, *guarded, f"finally {{ {gate}.Release(); }}"]))
    receivers = filter(None, map(receiver_of, syntax.walk(work)))
    shared = next(filter(may_share_a_connection, map(outline.brief, receivers)), None)
    caveat = f"If {shared} works on one DbContext, even two at once throw: await each in a loop." if shared else ""
    return editor.remedy(f"let {_LIMIT} run at a time, with a SemaphoreSlim", caveat)


def _are_results_read(outline: Outline, select: syntax.Invocation) -> bool:
    """An undeclared call may have no result, and then `return await` would not compile."""
    function = outline.function_of(select)
    awaits = (each for each in function.own(syntax.Await) if each.span.end > select.span.start)
    return (
        any(not isinstance(outline.parent(each), syntax.ExpressionStatement) for each in awaits)
        or any(each.name == "Result" for each in syntax.walk(function.node) if isinstance(each, syntax.MemberAccess))
        or (
            not function.is_async
            and (method := outline.method_of(function)) is not None
            and method.return_type not in (core.TASK, core.VOID)
        )
    )


@rewriting
def _in_batches(editor: Editor, call: syntax.Invocation) -> Remedy:
    outline = editor.outline
    add, statement = outline.receiving_call(call), outline.statement_of(call)
    if add is None or called_name(add) != "Add" or statement is None:
        raise DoesNotFitError
    tasks = outline.text(receiver_of(add) or add)
    editor.insert_below(statement, f"if ({tasks}.Count % {_LIMIT} == 0) await Task.WhenAll({tasks});")
    return editor.remedy(f"run them in batches of {_LIMIT}")
