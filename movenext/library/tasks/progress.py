"""`IProgress<T>` and `Progress<T>`."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import require
from movenext.library.threading.properties import Settings, declare_event
from movenext.runtime import current_thread
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.waitable import Callback
from movenext.semantics.types import Type
from movenext.values.dispatch import call
from movenext.values.objects import Delegate, Value

declare("System", "interface IProgress<in T>").abstract("void Report(T value)")
progress = declare("System", "class Progress<T> : IProgress<T>")


class Progress(Settings):
    def __init__(self, type: Type, handler: Delegate | None = None) -> None:
        super().__init__(type, ProgressChanged=None)
        self.handler = handler
        self.context = current_thread().context or SynchronizationContext()


declare_event(progress, "EventHandler<T>", "ProgressChanged")
progress.member("Progress()")(Progress)
progress.member("void Report(T value)")(lambda self, value: call(self, "OnReport", value))


@progress.member("Progress(Action<T> handler)")
def create(type: Type, handler: Delegate) -> Progress:
    require(handler, "handler")
    return Progress(type, handler)


@progress.member("protected virtual void OnReport(T value)")
def on_report(self: Progress, value: Value) -> None:
    def tell() -> None:
        if self.handler:
            self.handler.invoke(value)
        self.raise_event("ProgressChanged", value)

    if self.handler or self.get("ProgressChanged"):
        reason = "queued: Progress was made" if self.context.is_base else "posted: Progress was made"
        where = "where there was no context" if self.context.is_base else f"on {self.context.name}"
        self.context.post(Callback("the Progress handler", tell, current_thread().capture_flow()), f"{reason} {where}")
