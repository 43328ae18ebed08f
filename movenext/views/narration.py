"""One sentence for each event: what just happened, and why."""

from collections.abc import Callable, Iterable
from typing import Any

from movenext.trace import events as e
from movenext.trace.run import Run
from movenext.trace.subjects import ExceptionInfo, Subject


class Narrator:
    """Events name most things by id, so this first learns the names from the whole trace."""

    def __init__(self, trace: Iterable[e.Event]) -> None:
        self._threads = {0: "the runtime"}
        self._calls: dict[int, str] = {}
        self._tasks: dict[int, str] = {}
        for event in trace:
            if type(event) is e.ThreadStarted:
                self._threads[event.started.id] = event.started.name
            elif type(event) is e.CallStarted:
                self._calls[event.call] = event.name
            elif type(event) is e.TaskCreated:
                self._tasks[event.task.id] = event.task.name

    def thread(self, id: int) -> str:
        return self._threads[id]

    def call(self, id: int) -> str:
        return self._calls.get(id, "the caller")

    def task(self, id: int) -> str:
        return self._tasks.get(id, f"task {id}")

    def sentence(self, event: e.Event) -> str:
        return capitalized(_CLAUSES[type(event)](self, event)) + "."

    def about_to_run(self, event: e.Statement, code: str) -> str:
        return capitalized(f"{self.thread(event.thread)} is about to run: {code}")

    def ending(self, run: Run) -> str:
        if run.outcome == "completed":
            return "The run is complete" + (f", with exit code {run.exit_code}." if run.exit_code else ".")
        headline = {"deadlock": "Deadlock", "exception": f"Unhandled {run.exception}", "limit": "Stopped"}[run.outcome]
        return f"{headline}: {run.ending.message.rstrip('.')}."


def capitalized(text: str) -> str:
    """Only our own words get a capital: `repository.ReadAsync` stays as the user spelled it."""
    return text[0].upper() + text[1:] if text.startswith(_OUR_OPENINGS) else text


_OUR_OPENINGS = ("the ", "a ", "an ", "pool ", "thread ", "lambda ", "request ", "task ", "cancellation ")


def short_name(exception: ExceptionInfo) -> str:
    return exception.type.rpartition(".")[2]


def _awaited(subject: Subject | None) -> str:
    return subject.name if subject else "Task.Yield"


def _blocked(n: Narrator, event: e.ThreadBlocked) -> str:
    target = f", waiting for {event.on.name}" if event.on else ""
    limit = "" if event.timeout < 0 else f" for {'up to ' if event.on else ''}{event.timeout} ms"
    return f"{n.thread(event.thread)} blocks in {event.how}{limit}{target}"


def _completed(_: Narrator, event: e.TaskCompleted) -> str:
    if event.status == "Faulted":
        return f"{event.task.name} fails with {', '.join(map(short_name, event.exceptions))}"
    if event.status == "Canceled":
        return f"{event.task.name} is canceled"
    return f"{event.task.name} completes" + (f" with {event.result}" if event.result else "")


def _boxed(n: Narrator, event: e.CallBoxed) -> str:
    how = "its state machine is copied from the stack to the heap" if event.was_copied else "it gets its task"
    return f"{n.call(event.call)} is about to suspend for the first time, so {how}"


def _call_ended(n: Narrator, event: e.CallEnded) -> str:
    return f"{n.call(event.call)} ends" + (f" with {short_name(event.exception)}" if event.exception else "")


def _timer_started(_: Narrator, event: e.TimerStarted) -> str:
    what = (
        "starts its I/O, which holds no thread" if event.timer.kind == "io" else "sets a timer, which holds no thread"
    )
    return f"{event.timer.name} {what}, due at {event.due} ms"


def _timer_ended(_: Narrator, event: e.TimerEnded) -> str:
    kind, ends = ("I/O", "finishes") if event.timer.kind == "io" else ("timer", "is due")
    return f"the {kind} of {event.timer.name} {'is canceled' if event.was_canceled else ends}"


_WAKINGS = {"signaled": "what it waited for has happened", "timeout": "its time is up", "canceled": "it was canceled"}
_MISUSES = {
    "cross-thread": "is used off the UI thread",
    "disposed": "is used after it was disposed",
    "concurrent": "starts while another operation on the same object is running",
    "valuetask-reused": "is consumed a second time",
    "valuetask-pending": "is read before it has finished",
    "lock-not-held": "is released by a thread that does not hold it",
}

_CLAUSES: dict[type[e.Event], Callable[[Narrator, Any], str]] = {
    e.ThreadStarted: lambda n, x: f"{x.started.name} starts, because {x.reason}",
    e.ThreadRunning: lambda n, x: f"{n.thread(x.thread)} runs",
    e.ThreadBlocked: _blocked,
    e.ThreadUnblocked: lambda n, x: f"{n.thread(x.woken)} wakes: {_WAKINGS[x.why]}",
    e.ThreadIdle: lambda n, x: f"{n.thread(x.thread)} has nothing to do",
    e.ThreadExited: lambda n, x: f"{n.thread(x.thread)} ends",
    e.ComputeStarted: lambda n, x: f"{n.thread(x.thread)} computes {x.what}, which needs {x.duration} ms of a core",
    e.ComputeEnded: lambda n, x: f"{n.thread(x.thread)} finishes computing",
    e.PoolResized: lambda n, x: f"the pool now allows {x.goal} threads at work ({x.reason})",
    e.Queued: lambda n, x: f"{x.work.name} joins the queue of {x.queue.name} ({x.reason})",
    e.Inlined: lambda n, x: f"{x.work.name} runs at once on {n.thread(x.thread)} ({x.reason})",
    e.Taken: lambda n, x: f"{n.thread(x.thread)} takes {x.work.name} from the queue of {x.queue.name}",
    e.WorkEnded: lambda n, x: f"{n.thread(x.thread)} is done with {x.work.name} for now",
    e.TimerStarted: _timer_started,
    e.TimerEnded: _timer_ended,
    e.TaskCreated: lambda n, x: f"a {x.type} is made: {x.task.name}",
    e.TaskStatusChanged: lambda n, x: f"{n.task(x.task)} is now {x.status}",
    e.TaskCompleted: _completed,
    e.TaskWaited: lambda n, x: f"{x.how} finds {x.task.name} {'finished' if x.was_completed else 'unfinished'}",
    e.TaskObserved: lambda n, x: f"the exception in {n.task(x.task)} is read",
    e.CancellationRequested: lambda n, x: f"cancellation is requested; callbacks to run: {x.callbacks}",
    e.CallStarted: lambda n, x: f"{x.name} starts on its caller's thread, {n.thread(x.thread)}",
    e.CallContinued: lambda n, x: f"{n.call(x.call)} awaits {_awaited(x.awaited)} without suspending ({x.reason})",
    e.CallBoxed: _boxed,
    e.CallSuspended: lambda n, x: f"{n.call(x.call)} suspends in state {x.state} on {_awaited(x.awaited)}: {x.reason}",
    e.CallYielded: lambda n, x: f"{n.call(x.call)} yields an item, and rests until it is asked for the next",
    e.CallResumed: lambda n, x: f"{n.call(x.call)} resumes from state {x.state} on {n.thread(x.thread)}",
    e.CallChanged: lambda n, x: f"the state machine of {n.call(x.call)} has new values in its fields",
    e.CallEnded: _call_ended,
    e.Acquired: lambda n, x: f"{x.holder.name} acquires {x.resource.name}",
    e.Released: lambda n, x: f"{x.holder.name if x.holder else n.thread(x.thread)} releases {x.resource.name}",
    e.Signaled: lambda n, x: f"{n.thread(x.thread)} calls {x.how} on {x.resource.name}",
    e.ExceptionThrown: lambda n, x: f"{short_name(x.exception)} is thrown: {x.exception.message.rstrip('.')}",
    e.ExceptionCaught: lambda n, x: f"{short_name(x.exception)} is caught",
    e.ExceptionUnhandled: lambda n, x: f"{short_name(x.exception)} is not caught by anything",
    e.RequestArrived: lambda n, x: "the host is asked to call the entry point",
    e.RequestStarted: lambda n, x: f"{n.thread(x.thread)} calls the entry point",
    e.RequestReturned: lambda n, x: "the entry point returns" + (" a task" if x.task else "") + " to the host",
    e.RequestEnded: lambda n, x: (
        "the entry point has ended" + (f" with {short_name(x.exception)}" if x.exception else "")
    ),
    e.Output: lambda n, x: f'{n.thread(x.thread)} prints "{" ".join(x.text.splitlines())}"',
    e.Statement: lambda n, x: f"{n.thread(x.thread)} is at line {x.line}, in {x.function}",
    e.StandInUsed: lambda n, x: f"{x.path} {x.behaviour} (assumed)",
    e.Disposed: lambda n, x: f"{x.what} is disposed",
    e.Misused: lambda n, x: f"{x.what} {_MISUSES[x.rule]}",
}
