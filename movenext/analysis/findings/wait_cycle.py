"""Threads or async calls wait for one another in a ring."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.narration.hangs import cycle_of, is_stuck_code, stuck_line, tell_waits
from movenext.analysis.observation import Observation
from movenext.analysis.outline import NAMED_FUNCTIONS, Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import on_lines
from movenext.syntax.naming import receiver_of
from movenext.trace.waits import WaitNode


def detect(seen: Observation) -> Iterator[Fault]:
    cycle = cycle_of(seen.waits) if seen.waits else []
    stuck = [node for node in cycle if is_stuck_code(node)]
    if not cycle or _is_signal(seen, cycle):
        return
    resources = [node for node in cycle if node.subject.kind in ("lock", "semaphore")]
    lines = [node.line for node in stuck] or [seen.run.ending.line]
    steps = tell_waits(seen, cycle, is_cycle=True)
    line, remedies = lines[0], []
    if len(resources) > 1:
        message = f"Deadlocks: the waits {on_lines(lines)} each need a lock that another of them holds."
        advice = "Take the locks in the same order everywhere, or guard both things with one lock."
        remedies.append(partial(_use_one_order, seen.outline, cycle))
    elif resources and resources[0].subject.kind == "semaphore":
        line = stuck_line(cycle[: cycle.index(resources[0])]) or line
        name = seen.subject_name(resources[0].subject)
        message = f"Deadlocks: line {line} waits for {name}, which its own caller holds."
        steps.append(Step(0, "A SemaphoreSlim is not re-entrant: it does not know that the holder is the one asking."))
        advice = "Take the semaphore once: move the inner work to a method that does not wait, and call that from both."
        remedies.append(partial(_split_off_the_work, seen.outline, line, lines))
    else:
        ring = "waits for itself" if len(set(lines)) == 1 else "and what it waits for are waiting for each other"
        message = f"Deadlocks: line {line} {ring}."
        advice = "Break the ring: one of these must finish without waiting for the next."
        if any(node.subject.kind == "type" for node in cycle):
            message = f"Deadlocks: line {line} blocks a static constructor on work that needs that constructor to end."
            steps.append(Step(0, "While a static constructor runs, any other thread that uses the type waits for it."))
            advice = "Do not wait in a static constructor or initializer: keep the task, and await it where it is used."
    yield Fault(line, message, steps, lambda: (remedy() for remedy in remedies), advice, ends_run=True)


def _is_signal(seen: Observation, cycle: list[WaitNode]) -> bool:
    """A semaphore that starts empty is a signal, and having taken a permit earlier is not holding it."""
    return any(node.subject.kind == "semaphore" and not seen.history.starts_free(node.subject) for node in cycle)


def _wait_on(outline: Outline, line: int) -> syntax.Expression | None:
    """The lock or semaphore that a line takes."""
    locks = [each.operand for each in outline.on_line(line, syntax.Lock)]
    return next(filter(None, [*locks, *map(receiver_of, outline.calls_on(line, "Wait", "WaitAsync"))]), None)


@rewriting
def _use_one_order(editor: Editor, cycle: list[WaitNode]) -> Remedy:
    """Swaps the two locks throughout the last of the functions that take both."""
    outline = editor.outline
    lines = sorted({node.line for node in cycle if is_stuck_code(node)})
    gates = {outline.text(gate) for line in lines if (gate := _wait_on(outline, line))}
    last = _wait_on(outline, lines[-1])
    if len(gates) != 2 or last is None:
        raise DoesNotFitError
    first, second = sorted(gates)
    function = outline.function_of(last)
    for node in (*function.own(syntax.Name), *function.own(syntax.MemberAccess)):
        if (text := outline.text(node)) in gates:
            editor.replace(node, second if text == first else first)
    caveat = "Check that what stands between the two waits is still guarded by the lock that it needs."
    return editor.remedy(f"take {first} and {second} in the same order in {function.name} as elsewhere", caveat)


@rewriting
def _split_off_the_work(editor: Editor, line: int, lines: list[int]) -> Remedy:
    """The caller that holds the semaphore calls a copy of the inner method that does not take it."""
    outline = editor.outline
    function = outline.function_on(line)
    node = function.node
    if not isinstance(node, NAMED_FUNCTIONS) or not isinstance(node.body, syntax.Block) or node.type_parameters:
        raise DoesNotFitError
    calls = [call for call in outline.calls_of(function) if outline.line(call) in lines]
    *waits, guarded = node.body.statements
    if not calls or len(waits) != 1 or not isinstance(guarded, syntax.Try) or guarded.catches:
        raise DoesNotFitError
    name = editor.fresh_name(node.name.removesuffix("Async") + "Core" + "Async" * node.name.endswith("Async"))
    for call in calls:
        editor.splice(call.target.span.end - len(node.name), call.target.span.end, name)
    returned, work = outline.text(node.return_type), editor.body_lines(guarded.body)
    words = ["private"] * ("public" in node.modifiers or "private" in node.modifiers) + sorted(
        node.modifiers & {"static", "async"}, reverse=True
    )
    head = f"{' '.join([*words, returned])} {name}({', '.join(map(outline.text, node.parameters))})"
    forward = f"{'await ' * function.is_async}{name}({', '.join(each.name for each in node.parameters)});"
    editor.rewrite(
        guarded.body,
        guarded.body,
        editor.block(["return " * (returned not in ("void", "Task", "ValueTask")) + forward]),
    )
    editor.after(node, editor.laid_out(["", "", head, *editor.block(work)], node))
    return editor.remedy(f"move the work of {node.name} to {name}, which does not wait, and call that from both")
