"""A child process, which cannot exit while the pipe of its redirected output is full."""

from movenext.frameworks.rules import record_broken, supposing
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.operations import cancel_with_token
from movenext.runtime.tasks import Task
from movenext.runtime.waitable import INFINITE, Resource
from movenext.semantics import core
from movenext.semantics.standins import is_task
from movenext.trace.subjects import Rule
from movenext.values.objects import Value

_DRAINS = ("StandardOutput", "BeginOutputReadLine", "Kill")
_NOT_DRAINED = Rule(
    "never-completed",
    "the process cannot exit, because nothing reads its output.",
    "The process blocks once the pipe is full, and nothing reads the pipe while {what} waits.",
    "Start reading StandardOutput before the wait, with ReadToEndAsync or BeginOutputReadLine.",
)


class _Pipe(Resource):
    def describe(self) -> str:
        return "is full, and nothing reads it, so the process cannot exit"


class _Output:
    is_read = False
    wait: Task | None = None


class _Process(Role):
    name = "process"
    types = "Process"
    names = "Process"

    def act(self, use: Use) -> Value:
        output = use.holder.state(_Output)
        if use.name in _DRAINS:
            output.is_read = True
            if output.wait:
                output.wait.set_result()
        elif use.calls("Start") and use.arguments:
            if isinstance(started := use.proceed(), StandInValue):
                started.role, started.members["StartInfo"] = self, use.arguments[0]
            return started
        elif use.calls("WaitForExit", "WaitForExitAsync") and not output.is_read and _fills_its_pipe(use):
            return _wait_for_a_reader(use, output)
        return use.proceed()


def _fills_its_pipe(use: Use) -> bool:
    start, name = use.holder.members.get("StartInfo"), use.holder.name
    has_a_timeout = any(not isinstance(each, CancellationToken) for each in use.arguments)
    if has_a_timeout or not isinstance(start, StandInValue) or start.members.get("RedirectStandardOutput") is not True:
        return False
    return supposing(name, "the process writes more than its pipe holds", "the process writes little")


def _wait_for_a_reader(use: Use, output: _Output) -> Value:
    pipe, token = _Pipe("channel", "the pipe of the process's output"), next(iter(use.arguments), NO_TOKEN)
    wait = output.wait = Task(core.TASK, "library", "the exit of the process", (pipe,), token)
    record_broken(_NOT_DRAINED, use.name)
    if not is_task(use.type):
        wait.block_on(use.site.path, INFINITE, NO_TOKEN)
        return use.proceed()
    cancel_with_token(wait)
    return use.giving(wait)


PROCESS = _Process()
