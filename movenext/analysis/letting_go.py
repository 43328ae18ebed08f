"""Work that its author lets go on purpose, so that nothing is lost when nobody waits for it."""

from movenext import syntax
from movenext.analysis.conventions import is_left_behind_at_exit
from movenext.analysis.observation import Observation
from movenext.analysis.order import is_done_last
from movenext.analysis.outline import Function, Outline
from movenext.source.text import Span
from movenext.syntax.naming import last_name


def catches_all(outline: Outline, function: Function) -> bool:
    def is_guarded(node: syntax.Await) -> bool:
        clauses = (each for statement in outline.tries_around(node) for each in statement.catches)
        return any(each.type is None or last_name(each.type) == "Exception" for each in clauses)

    return all(map(is_guarded, function.own(syntax.Await)))


def looks_after_itself(outline: Outline, call: syntax.Invocation) -> bool:
    """Whether a whole file's void method ends by starting work that catches its own failures."""
    caller, callee = outline.function_of(call), outline.function_called(call)
    if not (outline.is_a_whole_file and callee and callee.is_async and catches_all(outline, callee)):
        return False
    could_await = caller.is_async or outline.returns_task(caller)
    return is_done_last(outline, call) and not (
        could_await or caller.is_main or is_left_behind_at_exit(outline, caller)
    )


def ends_an_async_void(outline: Outline, wait: syntax.Node) -> bool:
    """Whether it is the last step of a whole file's async void function, so that nobody goes on too early."""
    function = outline.function_of(wait)
    is_void = function.is_async and not outline.returns_task(function)
    return outline.is_a_whole_file and is_void and is_done_last(outline, wait) and not outline.tries_around(wait)


def is_stopped_by_disposal(seen: Observation, use: Span) -> bool:
    """Whether a whole file disposed what the loser of a `WhenAny` uses there, which is the way to stop that loser."""
    if not seen.outline.is_a_whole_file:
        return False
    history = seen.history
    misuse = next((each for each in history.misuses("disposed") if each.span == use), None)
    if misuse is None:
        return False
    races = (each for each in history.tasks.values() if each.created.kind == "when-any")
    runners = (task for race in races if history.is_before(race.completed, misuse) for task in history.underlying(race))
    return any(task.span == use or task.call in history.callers(misuse) for task in runners)
