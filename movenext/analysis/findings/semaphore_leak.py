"""A path takes a semaphore's permit and does not give it back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.narration.hangs import is_blocked, is_stuck_code, path_to, stuck_line, tell_waits
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function, Outline, contains
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, type_name, with_article
from movenext.syntax.naming import called_name, names_in, receiver_of
from movenext.trace import events
from movenext.trace.subjects import Subject
from movenext.trace.waits import WaitNode

_WAITS = ("Wait", "WaitAsync", "WaitOne")


def detect(seen: Observation) -> Iterator[Fault]:
    leaks = list(_leaks(seen))
    for taken in leaks[:1]:
        yield _leaked(seen, taken)
    if not leaks:
        yield from _leaked_on_failure(seen)


def _unreturned(seen: Observation) -> list[events.Acquired]:
    held: defaultdict[tuple[Subject, Subject | None], list[events.Acquired]] = defaultdict(list)
    for event in seen.history.trace:
        if isinstance(event, events.Acquired) and event.resource.kind == "semaphore":
            held[event.resource, event.holder].append(event)
        elif isinstance(event, events.Released) and held[event.resource, event.holder]:
            held[event.resource, event.holder].pop()
    return [taken for each in held.values() for taken in each if seen.history.starts_free(taken.resource)]


def _waiting_path(seen: Observation, semaphore: Subject) -> list[WaitNode]:
    graph = seen.waits
    index = (
        next((index for index, node in enumerate(graph.nodes) if node.subject == semaphore), None) if graph else None
    )
    return path_to(graph, index) if graph and index is not None else []


def _leaks(seen: Observation) -> Iterator[events.Acquired]:
    for taken in _unreturned(seen) if seen.has_run_out else ():
        path = _waiting_path(seen, taken.resource)
        holder = seen.history.calls.get(taken.holder.id) if taken.holder.kind == "call" else None
        function = seen.outline.function_on(taken.line)
        if not stuck_line(path):
            # Nobody waits yet. A method that never releases may be handing the permit to its caller.
            is_left = holder.ended is not None if holder else seen.run.outcome == "completed"
            if is_left and not _is_handed_on(seen.outline, function, taken.line):
                yield taken
            continue
        waiter = next(node for node in reversed(path) if is_stuck_code(node))
        if holder and holder.ended:
            yield taken
        elif waiter.subject == taken.holder or (waiter.stack and holder is None):
            is_inside = any(seen.outline.function_on(frame.line) is function for frame in waiter.stack[1:])
            is_same_wait = waiter.line == taken.line or seen.outline.function_on(waiter.line) is not function
            if not is_inside and is_same_wait and not (holder is None and _is_blocked_elsewhere(seen, taken, waiter)):
                yield taken


def _is_handed_on(outline: Outline, function: Function, line: int) -> bool:
    """Not if the function releases on some path, nor if each Release elsewhere answers a wait of its own."""
    if _releases(outline, function, line, nested=False):
        return False
    owners = map(outline.function_of, _releases(outline, outline.functions[outline.program.unit], line))
    paired = list(map(_waits_itself, owners))
    return not all(paired) or not (paired or outline.is_event_handler(function))


def _waits_itself(function: Function) -> bool:
    return any(called_name(call) in _WAITS for call in function.own(syntax.Invocation))


def _is_blocked_elsewhere(seen: Observation, taken: events.Acquired, waiter: WaitNode) -> bool:
    nodes = seen.waits.nodes if seen.waits else ()
    return any(node.subject == taken.holder and node is not waiter and is_blocked(node) for node in nodes)


def _releases(outline: Outline, function: Function, line: int, nested: bool = True) -> list[syntax.Invocation]:
    gates = [outline.text(receiver_of(call) or call) for call in outline.calls_on(line, *_WAITS)]
    calls = (
        each
        for each in (syntax.walk(function.node) if nested else function.nodes)
        if isinstance(each, syntax.Invocation)
    )
    return [
        call for call in calls if called_name(call) == "Release" and outline.text(receiver_of(call) or call) in gates
    ]


def _leaked(seen: Observation, taken: events.Acquired) -> Fault:
    name, path = seen.subject_name(taken.resource), _waiting_path(seen, taken.resource)
    function = seen.outline.function_on(taken.line)
    steps = [
        Step(taken.line, f"{capital(function.name)} takes a permit of {name} at {duration(taken.time)}."),
        _way_out(seen, taken, function),
    ]
    if waiting := stuck_line(path):
        message = f"Hangs for ever on line {waiting}: an earlier call took {name} and never released it."
        steps += tell_waits(seen, path[:-1])[:-1]
        steps.append(
            Step(waiting, f"This later wait is not at fault, but {name} has no permit left, so it never ends.")
        )
    else:
        message = f"The permit of {name} that line {taken.line} takes is never released, so a later call can hang."
    advice = "Release in a finally block that starts right after the wait."
    return Fault(taken.line, message, steps, partial(_remedies, seen.outline, taken.line), advice, bool(waiting))


def _way_out(seen: Observation, taken: events.Acquired, function: Function) -> Step:
    outline, history = seen.outline, seen.history
    releases = _releases(outline, function, taken.line)
    if not releases:
        return Step(taken.line, "It never calls Release.")
    skipped = f"the Release on line {outline.line(releases[-1])}"
    holder = history.calls.get(taken.holder.id) if taken.holder.kind == "call" else None
    ended = holder.ended if holder else None
    thrown = [each.exception for each in history.between(events.ExceptionThrown, taken, ended)]
    if exception := (ended.exception if ended else next(iter(thrown), None)):
        return Step(exception.line, f"{capital(with_article(type_name(exception)))} from this line skips {skipped}.")
    jumps = [each for each in function.nodes if isinstance(each, syntax.Return | syntax.Continue | syntax.Break)]
    early = [each for each in jumps if taken.line <= outline.line(each) and each.span.start < releases[-1].span.start]
    early = [
        each for each in early if not any(outline.parent(release) in outline.siblings(each) for release in releases)
    ]
    if len(early) == 1:
        return Step(outline.line(early[0]), f"This {type(early[0]).__name__.lower()} leaves before {skipped}.")
    return Step(outline.line(releases[-1]), "It leaves by a path that does not reach this Release.")


def _leaked_on_failure(seen: Observation) -> Iterator[Fault]:
    outline, history = seen.outline, seen.history
    firsts = {each.line: each for each in reversed(history.of(events.Acquired)) if each.resource.kind == "semaphore"}
    for line, taken in sorted(firsts.items()):
        releases = _releases(outline, outline.function_on(line), line, nested=False)
        holder = history.calls.get(taken.holder.id) if taken.holder.kind == "call" else None
        if not history.starts_free(taken.resource):
            continue
        if not releases:
            yield from _leaked_by_the_work(seen, taken)
        if not releases or not holder:
            continue
        released = next(
            (each for each in history.between(events.Released, taken, None) if each.holder == taken.holder), None
        )
        inside = (use for use in seen.operations if history.is_before(taken, use) and history.is_before(use, released))
        use = next((use for use in inside if holder in history.callers(use)), None)
        # Each variation is a whole further run, so none is spent where the release cannot be skipped.
        if use is None or any(_is_sure_to_follow(outline, release, use) for release in releases):
            continue
        failed = seen.failing(use)
        kept = [each for each in _unreturned(failed) if each.line == line]
        if any(failed.history.calls[each.holder.id].ended for each in kept if each.holder.kind == "call"):
            yield _on_failure(seen, taken, use, releases[-1], partial(_remedies, outline, line))


def _leaked_by_the_work(seen: Observation, taken: events.Acquired) -> Iterator[Fault]:
    """One function takes the permit, and the work that it starts is to give it back."""
    outline, history = seen.outline, seen.history
    for release in _releases(outline, outline.functions[outline.program.unit], taken.line):
        work = outline.function_of(release)
        inside = (use for use in seen.operations if work in map(seen.function_of, history.callers(use)))
        use = next(inside, None)
        if use is None or _waits_itself(work) or _is_sure_to_follow(outline, release, use):
            continue
        failed = seen.failing(use)
        if _permits_out(failed, taken.resource) > _permits_out(seen, taken.resource):
            yield _on_failure(seen, taken, use, release, partial(_remedies_in_the_work, outline, release))
            return


def _permits_out(seen: Observation, semaphore: Subject) -> int:
    taken = sum(each.resource == semaphore for each in seen.history.of(events.Acquired))
    return taken - sum(each.resource == semaphore for each in seen.history.of(events.Released))


def _on_failure(
    seen: Observation,
    taken: events.Acquired,
    use: events.StandInUsed,
    release: syntax.Invocation,
    remedies: Callable[[], list[Remedy | None]],
) -> Fault:
    name, taker = seen.subject_name(taken.resource), seen.outline.function_on(taken.line)
    skips = f"the exception skips the Release on line {seen.outline.line(release)}"
    steps = [
        Step(taken.line, f"{capital(taker.name)} takes a permit of {name}, and in this run it is given back."),
        Step(
            use.line,
            f"Run again with {use.path} failing, {skips}. The permit is gone, and a later wait has none to get.",
        ),
    ]
    message = f"The permit of {name} is never released if {use.path} fails, so a later call can hang."
    return Fault(taken.line, message, steps, remedies, "Release in a finally block.")


def _is_sure_to_follow(outline: Outline, release: syntax.Invocation, use: events.StandInUsed) -> bool:
    """It opens the `finally` of a `try` around that call, so no run is needed to see the call fail."""
    guard = outline.enclosing(release, syntax.Try)
    if not (guard and guard.finally_body and guard.finally_body.statements[:1] == (outline.parent(release),)):
        return False
    calls = outline.calls_on(use.line, use.path.rpartition(".")[2])
    return bool(calls) and all(contains(guard.body.span, call.span) for call in calls)


def _remedies(outline: Outline, line: int) -> list[Remedy | None]:
    return [_release_in_finally(outline, line)]


def _remedies_in_the_work(outline: Outline, release: syntax.Invocation) -> list[Remedy | None]:
    return [_release_after_the_work(outline, release)]


@rewriting
def _release_after_the_work(editor: Editor, release: syntax.Invocation) -> Remedy:
    editor.move_to_finally(release)
    return editor.remedy("release in a finally block")


@rewriting
def _release_in_finally(editor: Editor, line: int) -> Remedy:
    outline = editor.outline
    wait = next(iter(outline.calls_on(line, *_WAITS)), None)
    statement = wait and outline.statement_of(wait)
    if wait is None or not isinstance(statement, syntax.ExpressionStatement) or not outline.siblings(statement):
        raise DoesNotFitError
    siblings = outline.siblings(statement)
    guarded = [each for each in siblings[siblings.index(statement) + 1 :] if not isinstance(each, syntax.LocalFunction)]
    function = outline.function_of(wait)
    releases = _releases(outline, function, line)
    if not guarded or releases != _releases(outline, function, line, nested=False):
        raise DoesNotFitError
    holding = [index for index, each in enumerate(guarded) if any(contains(each.span, call.span) for call in releases)]
    declaring = syntax.Declarator | syntax.SingleDesignation
    inside = guarded[: holding[-1] + 1] if holding else []
    declared = {each.name for node in inside for each in syntax.walk(node) if isinstance(each, declaring)}
    if holding and not any(declared & names_in(each) for each in guarded[holding[-1] + 1 :]):
        guarded = inside
    last = guarded[-1]
    if isinstance(last, syntax.Try) and last.finally_body and holding and len(guarded) > 1:
        lines = editor.lines_of(guarded[0], guarded[-2]) + editor.body_lines(last.body)
        editor.rewrite(guarded[0], last.body, ["try", *editor.block(lines)])
        return editor.remedy("start the try block right after the wait")
    for call in releases:
        editor.delete(outline.statement_of(call) or statement)
    release = f"{outline.text(receiver_of(wait) or wait)}.Release();"
    editor.rewrite(guarded[0], last, editor.with_finally(editor.lines_of(guarded[0], last), release))
    return editor.remedy("release in a finally block")
