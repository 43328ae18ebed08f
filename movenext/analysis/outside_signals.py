"""Whether code outside the paste could still end a wait that nothing in the run ends."""

from movenext import syntax
from movenext.analysis.endless import DRAINS
from movenext.analysis.escapes import OFFERED, call_on, escapes, stays_in, uses_of
from movenext.analysis.history import TaskRecord
from movenext.analysis.narration.hangs import is_stuck_code, path_to_a_dead_end
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function, Outline, contains
from movenext.binding.entries.uses import SIGNALS
from movenext.semantics.hierarchy import library_name
from movenext.semantics.standins import RESULT_SETTERS
from movenext.semantics.symbols import Field
from movenext.source.text import Span
from movenext.syntax.naming import receiver_of
from movenext.trace import events
from movenext.trace.waits import WaitNode

_FILL_A_QUEUE = ("ChannelWriter.WriteAsync", "ChannelWriter.TryWrite", "BlockingCollection.Add")
_COMPLETE_A_QUEUE = ("Complete", "TryComplete", "CompleteAdding")
_SIGNALS = (*SIGNALS, *RESULT_SETTERS, *_FILL_A_QUEUE)


def source_of(seen: Observation, task: TaskRecord) -> str:
    return seen.outline.assigned_name(seen.outline.at(task.span)) or "the source"


def setters_of(seen: Observation, task: TaskRecord) -> list[syntax.Invocation]:
    calls, source = seen.outline.calls(*RESULT_SETTERS), source_of(seen, task)
    return [call for call in calls if seen.outline.text(receiver_of(call) or call) == source] or calls


def may_be_ended_from_outside(seen: Observation, task: TaskRecord | None, path: list[WaitNode]) -> bool:
    """Whether a callback that is still to come, or anyone who can reach the source, could end the wait."""
    outline, end = seen.outline, path[-1]
    made_at = (end.span, *(node.subject.made_at for node in path if node.subject.kind == "semaphore"))
    if end.stall == "empty" and (_should_have_been_completed(seen, end.span) or joins_an_endless_consumer(seen)):
        return False
    if any(is_left_to_the_application(seen, each) for each in made_at) or _is_ended_by_its_token(seen):
        return True
    if end.stall == "empty":
        queue = outline.at(end.span) if outline.program.is_fragment else None
        fillers = map(outline.function_of, outline.calls(*_FILL_A_QUEUE))
        return any(_is_a_callback(outline, each) for each in fillers) or bool(queue and escapes(outline, queue))
    if task is None:
        return False
    made = outline.at(task.span) if outline.program.is_fragment and task.created.kind == "source" else None
    is_awaited = any(_is_still_to_come(seen, task, each) for each in setters_of(seen, task))
    return is_awaited or (made is not None and (escapes(outline, made) or _is_left_to_other_code(seen, made, path)))


def _should_have_been_completed(seen: Observation, made_at: Span) -> bool:
    """The queue is a local that is never handed on, and all the code that uses it has had its turn."""
    outline, made = seen.outline, seen.outline.at(made_at)
    if made is None or not isinstance(queue := outline.parent(made), syntax.Declarator) or not stays_in(outline, queue):
        return False
    uses, maker, has_run = outline.mentions(queue), outline.function_of(made), seen.functions_run
    users = set(map(outline.function_of, uses))
    is_only_called = all(call_on(outline, each) for each in uses)
    return is_only_called and all(each in has_run and _is_own_work(outline, each, maker) for each in users)


def joins_an_endless_consumer(seen: Observation) -> bool:
    """Whether it waits for a stored task that drains a queue which no code completes, and no other code can reach."""
    outline, graph = seen.outline, seen.waits
    if graph is None or outline.program.roots or outline.calls(*_COMPLETE_A_QUEUE):
        return False
    path = path_to_a_dead_end(graph)
    waits = [outline.at(node.span) for node in path if is_stuck_code(node) and node.line]
    if path[-1].stall != "empty" or len(waits) < 2 or not (queue := outline.at(path[-1].span)):
        return False
    join, drain = waits[0], waits[-1]
    is_stored = isinstance(join, syntax.Await) and isinstance(outline.symbol_of(join.operand), Field)
    reads = (each for each in outline.calls(*DRAINS) if drain and contains(drain.span, each.span))
    uses = (each for each in uses_of(outline, queue) if outline.parent(each) is not outline.parent(queue))
    is_private = all(call_on(outline, each) for each in uses) and not escapes(outline, queue)
    return is_stored and is_private and any(not each.arguments for each in reads)


def _is_own_work(outline: Outline, function: Function, maker: Function) -> bool:
    """As against a callback, which may be called again."""
    starts = outline.calls_receiving(function)
    return function is maker or (bool(starts) and all(outline.is_call(each, "Task.Run", "Select") for each in starts))


def _is_left_to_other_code(seen: Observation, made: syntax.Node, path: list[WaitNode]) -> bool:
    """Whether another part of the codebase completes the source, and has not had its chance in this run."""
    outline, storage = seen.outline, seen.outline.parent(made)
    if not outline.program.other_completers or (isinstance(storage, syntax.Declarator) and stays_in(outline, storage)):
        return False
    completers = outline.program.other_completers(made.span, [node.span for node in path])
    present = (member for member in completers if member in outline.program.bodies)
    has_run = any(contains(member.span, each.span) for member in present for each in seen.run.trace)
    return bool(completers) and not has_run


def is_left_to_the_application(seen: Observation, made_at: Span) -> bool:
    """Whether the object made there is signaled by code that has not run, and that only other files could start."""
    outline = seen.outline
    made = outline.at(made_at) if seen.is_part_of_an_application else None
    if not (uses := uses_of(outline, made) if made else []):
        return False
    has_run = seen.functions_run
    offered = (each for each in outline.all(syntax.MethodDeclaration) if not each.modifiers.isdisjoint(OFFERED))
    unused = (function for each in offered if (function := outline.functions[each]) not in has_run)
    # What the running code could have called, and did not, is its own to answer for.
    skipped = set(outline.with_callees(has_run)) - set(outline.with_callees(unused))
    others = (each for each in outline.functions.values() if each not in has_run and each not in skipped)
    return any(_only_signals(outline, each, uses) for each in others if not _is_inside(each, has_run))


def _is_inside(function: Function, others: set[Function]) -> bool:
    return isinstance(function.node, syntax.Lambda) and function.parent in others


def is_kept_for_other_members(seen: Observation, made_at: Span) -> bool:
    """Whether code that has not run may await the source that was made there."""
    outline = seen.outline
    made = outline.at(made_at) if outline.program.is_fragment and not seen.entry.is_main else None
    if made and seen.is_part_of_an_application and not isinstance(outline.parent(made), syntax.Declarator):
        return True
    uses = map(outline.parent, uses_of(outline, made) if made else ())
    readers = {outline.function_of(each) for each in uses if type(each) is syntax.MemberAccess and each.name == "Task"}
    return bool(readers) and not readers <= seen.functions_run


def _only_signals(outline: Outline, function: Function, uses: list[syntax.Expression]) -> bool:
    """Whether the function signals without waiting. One that takes a permit and gives it back adds none."""

    def calls(*names: str) -> bool:
        made = outline.calls(*names, within=function)
        targets = (outline.enclosing(each, syntax.ConditionalAccess) or each.target for each in made)
        return any(contains(target.span, each.span) for target in targets for each in uses)

    # A queue is often filled through its writer, which is kept apart.
    is_a_queue = any(outline.library_type(each) == "Channel" for each in uses)
    signals = calls(*_SIGNALS) or (is_a_queue and bool(outline.calls(*_FILL_A_QUEUE, within=function)))
    return signals and not calls("Wait", "WaitAsync", "WaitOne")


def _is_ended_by_its_token(seen: Observation) -> bool:
    """Whether the method waits until its caller cancels, which is up to the rest of the application."""
    has_a_token = any(library_name(each.type) == "CancellationToken" for each in seen.entry.method.parameters)
    return (
        seen.is_part_of_an_application
        and has_a_token
        and seen.assuming(f"cancel={seen.run.elapsed_ms + 1}ms").run.outcome != "deadlock"
    )


def _is_a_callback(outline: Outline, function: Function) -> bool:
    """Whether undeclared code is given the function, or raises an event that it handles."""
    uses = map(outline.parent, (function.node, *outline.mentions(function.node)))
    raised = (each.target for each in uses if isinstance(each, syntax.Assignment) and each.operator == "+=")
    return any(map(outline.is_stand_in, (*outline.calls_receiving(function), *raised)))


def _is_still_to_come(seen: Observation, task: TaskRecord, setter: syntax.Invocation) -> bool:
    """Whether the setter's callback is yet to be called for this source.

    One that was, and did not set it, is at fault.
    """
    outline, function = seen.outline, seen.outline.function_of(setter)
    uncalled = filter(None, (outline.at(each.span) for each in seen.guesses if each.option == "uncalled"))
    if any(outline.function_given(each) is function for node in uncalled for each in syntax.walk(node)):
        return True
    if not _is_a_callback(outline, function):
        return _is_kept_for_later(seen, function)
    replies = (each for each in seen.history.of(events.TaskCompleted) if each.span == setter.span)
    return any(seen.history.is_before(each, task.created) for each in replies) or _picks_its_reply(seen, function)


def _is_kept_for_later(seen: Observation, function: Function) -> bool:
    """Whether a pasted method takes the function, as an event bus does, and whoever would call it is not running."""
    outline = seen.outline
    is_taken = isinstance(function.node, syntax.Lambda) and any(
        map(outline.function_called, outline.calls_receiving(function))
    )
    return is_taken and outline.program.is_fragment and not (seen.entry.is_main or function in seen.functions_run)


def _picks_its_reply(seen: Observation, callback: Function) -> bool:
    """Whether the callback compares its argument with a local of its caller's, and so expects to be called again."""
    outline = seen.outline
    tests = filter(None, (outline.at(each.span) for each in seen.guesses if each.topic == "condition"))
    names = (each for test in tests if outline.function_of(test) is callback for each in syntax.walk(test))
    owners = map(outline.function_of, filter(None, map(outline.declarator_of, names)))
    return any(each is callback.parent for each in owners) and bool(outline.calls_receiving(callback))
