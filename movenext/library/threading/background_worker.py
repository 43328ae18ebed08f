"""`BackgroundWorker`: `DoWork` runs on the pool, and the other events on the context that started it."""

from functools import partial

from movenext.library.declaration import declare, declare_delegate
from movenext.library.threading.async_operations import (
    COMPONENT_MODEL,
    AsyncOperation,
    completed,
    progress_arguments,
    progress_made,
    throw_unless_successful,
)
from movenext.library.threading.properties import Settings, declare_event, declare_reading, declare_setting
from movenext.runtime.operations import run_on_pool
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.dispatch import call
from movenext.values.exceptions import INVALID_OPERATION, Catching, ExceptionObject, thrown
from movenext.values.objects import Value

EVENTS = ("DoWork", "ProgressChanged", "RunWorkerCompleted")
ABILITIES = ("WorkerReportsProgress", "WorkerSupportsCancellation")

worker = declare(COMPONENT_MODEL, "class BackgroundWorker : IDisposable")
cancel_arguments = declare(COMPONENT_MODEL, "class CancelEventArgs : EventArgs")
work_arguments = declare(COMPONENT_MODEL, "class DoWorkEventArgs : CancelEventArgs")
result_arguments = declare(COMPONENT_MODEL, "class RunWorkerCompletedEventArgs : AsyncCompletedEventArgs")

declare_setting(cancel_arguments, "bool", "Cancel")
declare_setting(work_arguments, "object", "Result")
declare_reading(work_arguments, "object Argument")
cancel_arguments.member("CancelEventArgs()", "CancelEventArgs(bool cancel)")(
    lambda type, cancel=False: Settings(type, Cancel=cancel)
)


@work_arguments.member("DoWorkEventArgs(object argument)")
def work_given(type: Type, argument: Value) -> Settings:
    return Settings(type, Argument=argument, Cancel=False, Result=None)


@result_arguments.member("RunWorkerCompletedEventArgs(object result, Exception error, bool cancelled)")
def work_done(type: Type, result: Value, error: ExceptionObject | None, is_cancelled: bool) -> Settings:
    arguments = completed(type, error, is_cancelled)
    arguments.values["Result"] = result
    return arguments


@result_arguments.member("object Result { get; }")
def result_of(arguments: Settings) -> Value:
    throw_unless_successful(arguments)
    return arguments.values["Result"]


class Worker(Settings):
    operation: AsyncOperation | None = None

    def __init__(self, type: Type) -> None:
        flags = dict.fromkeys((*ABILITIES, "IsBusy", "CancellationPending"), False)
        super().__init__(type, **flags, **dict.fromkeys(EVENTS))

    def start(self, argument: Value = None) -> None:
        if self.get("IsBusy"):
            message = "This BackgroundWorker is currently busy and cannot run multiple tasks concurrently."
            raise thrown(INVALID_OPERATION, message)
        self._set_busy(True)
        self.operation = operation = AsyncOperation(what="BackgroundWorker")
        operation.work = (run_on_pool(core.TASK, partial(self._work, operation, argument), name="RunWorkerAsync"),)

    def _set_busy(self, is_busy: bool) -> None:
        self.set("IsBusy", is_busy)
        self.set("CancellationPending", False)

    def _work(self, operation: AsyncOperation, argument: Value) -> None:
        given = work_given(work_arguments.type, argument)
        with Catching() as caught:
            call(self, "OnDoWork", given)
        is_cancelled = not caught.exception and given.get("Cancel")
        done = work_done(result_arguments.type, given.get("Result"), caught.exception, is_cancelled)
        operation.post("the RunWorkerCompleted event", partial(self._finish, done), completes=True)

    def _finish(self, done: Settings) -> None:
        self._set_busy(False)
        call(self, "OnRunWorkerCompleted", done)

    def _insist_on(self, ability: str, verb: str) -> None:
        if not self.get(ability):
            message = f"This BackgroundWorker states that it doesn't {verb}. Modify {ability} to state that it does"
            raise thrown(INVALID_OPERATION, f"{message} {verb}.")

    def report(self, percentage: int, state: Value = None) -> None:
        self._insist_on("WorkerReportsProgress", "report progress")
        tell = partial(call, self, "OnProgressChanged", progress_made(progress_arguments.type, percentage, state))
        self.operation.post("the ProgressChanged event", tell) if self.operation else tell()

    def cancel(self) -> None:
        self._insist_on("WorkerSupportsCancellation", "support cancellation")
        self.set("CancellationPending", True)


worker.member("BackgroundWorker()")(Worker)
worker.member("void RunWorkerAsync()", "void RunWorkerAsync(object argument)")(Worker.start)
worker.member("void ReportProgress(int percentProgress)", "void ReportProgress(int percentProgress, object userState)")(
    Worker.report
)
worker.member("void CancelAsync()")(Worker.cancel)
worker.member("void Dispose()")(lambda self: None)
declare_reading(worker, "bool IsBusy", "bool CancellationPending")
for _ability in ABILITIES:
    declare_setting(worker, "bool", _ability)
for _event in EVENTS:
    declare_delegate(COMPONENT_MODEL, f"{_event}EventHandler", "void", f"object sender, {_event}EventArgs e")
    declare_event(worker, f"{_event}EventHandler", _event)
    worker.member(f"protected virtual void On{_event}({_event}EventArgs e)")(
        lambda self, arguments, event=_event: self.raise_event(event, arguments)
    )
