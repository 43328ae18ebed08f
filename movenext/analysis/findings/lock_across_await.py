"""A lock that belongs to a thread is held while an async method is suspended."""

from collections import defaultdict
from collections.abc import Iterator

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import Awaiting
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.narration.exceptions import ends_with, throws_on
from movenext.analysis.observation import Observation
from movenext.analysis.report import Step
from movenext.analysis.wording import capital
from movenext.syntax.naming import called_name, is_static_call, last_name, receiver_of
from movenext.trace import events
from movenext.trace.subjects import Subject

_ENTERS = ("Enter", "EnterWriteLock", "EnterReadLock", "WaitOne")
_EXITS = ("Exit", "ExitWriteLock", "ExitReadLock", "ReleaseMutex")


def detect(seen: Observation) -> Iterator[Fault]:
    history = seen.history
    held: defaultdict[int, dict[Subject, events.Acquired]] = defaultdict(dict)
    found: dict[int, tuple[events.Acquired, events.CallSuspended]] = {}
    for event in history.trace if history.of(events.Acquired) else ():
        if isinstance(event, events.Acquired) and event.resource.kind == "lock" and event.holder.id == event.thread:
            held[event.call][event.resource] = event
        elif isinstance(event, events.Released):
            held[event.call].pop(event.resource, None)
        elif isinstance(event, events.CallSuspended):
            for taken in held[event.call].values():
                found.setdefault(taken.line, (taken, event))
    for taken, suspended in found.values():
        if seen.outline.calls_on(taken.line, *_ENTERS, "TryEnter"):
            yield _fault(seen, taken, suspended)


def _fault(seen: Observation, taken: events.Acquired, suspended: events.CallSuspended) -> Fault:
    history, thread = seen.history, capital(taken.holder.name)
    steps = [
        Step(taken.line, f"{thread} takes the lock. It belongs to that thread, not to the method."),
        Step(suspended.line, "The method suspends at this await, and the thread goes off still owning the lock."),
    ]
    misuse = next(iter(history.misuses("lock-not-held")), None)
    is_fatal = misuse is not None and ends_with(
        seen, misuse.line, "SynchronizationLockException", "ApplicationException"
    )
    if misuse:
        steps.append(
            Step(
                misuse.line,
                f"The method resumed on {history.thread_name(misuse.thread)}, which does not own the lock, "
                "so this throws.",
            )
        )
        message = (
            f"{throws_on(misuse.line, is_fatal)}: the lock was taken on another thread, "
            f"before the await on line {suspended.line}."
        )
    else:
        steps.append(
            Step(0, "Whatever runs next on that thread can enter the lock too, and no other thread can release it.")
        )
        message = f"The lock taken on line {taken.line} guards nothing across the await on line {suspended.line}."
    advice = "Use a SemaphoreSlim(1, 1), with await WaitAsync() and Release()."
    return Fault(taken.line, message, steps, lambda: [_use_a_semaphore(seen.outline, taken.line)], advice, is_fatal)


def _gate_of(call: syntax.Invocation) -> syntax.Expression:
    return call.arguments[0].value if is_static_call(call, "Monitor", "Enter", "Exit") else receiver_of(call) or call


@rewriting
def _use_a_semaphore(editor: Editor, line: int) -> Remedy:
    outline, awaiting = editor.outline, Awaiting(editor)
    enters = outline.calls_on(line, *_ENTERS)
    declarator = outline.declarator_of(_gate_of(enters[0])) if enters else None
    declaration = declarator and outline.parent(declarator)
    if (
        not declarator
        or not declarator.value
        or not isinstance(declaration, syntax.LocalDeclaration | syntax.FieldDeclaration)
    ):
        raise DoesNotFitError
    if any(last_name(each.operand) == declarator.name for each in outline.all(syntax.Lock)):
        raise DoesNotFitError
    is_named = isinstance(declarator.value, syntax.ObjectCreation) and len(declarator.value.arguments) > 1
    caveat = (
        "A named Mutex also keeps other processes out, and this does not. For that, use a named Semaphore on Windows."
        * is_named
    )
    if outline.text(declaration.type) != "var":
        editor.replace(declaration.type, "SemaphoreSlim")
    editor.replace(declarator.value, "new SemaphoreSlim(1, 1)")
    for call in outline.all(syntax.Invocation):
        if called_name(call) in _ENTERS + _EXITS and last_name(_gate_of(call)) == declarator.name:
            gate, is_enter = outline.text(_gate_of(call)), called_name(call) in _ENTERS
            editor.replace(
                call,
                f"await {gate}.WaitAsync({outline.token_in_scope(call) or ''})" if is_enter else f"{gate}.Release()",
            )
            if is_enter:
                awaiting.make_async(outline.function_of(call))
    return editor.remedy(awaiting.title("use a SemaphoreSlim, which belongs to no thread"), caveat)
