"""Where a component's code runs."""

from movenext.frameworks.running import Runner
from movenext.runtime.contexts import SerialContext
from movenext.runtime.hosts import Host, Request
from movenext.runtime.types import SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.waitable import Callback, current_thread

_RENDERER_CONTEXT = subclass(SYNCHRONIZATION_CONTEXT, "RendererSynchronizationContext")


class CircuitHost(Host):
    """Blazor Server: a context for each circuit. Under load, each request is another user's."""

    name = "blazor"
    _latest: SerialContext

    @property
    def ui(self) -> SerialContext:
        context = current_thread().context
        return context if isinstance(context, SerialContext) else self._latest

    def _dispatch(self, request: Request) -> None:
        self._latest = SerialContext(_RENDERER_CONTEXT, "the renderer's context")
        self._latest.enqueue(request, "posted: a component's code runs in its circuit's context")

    def _post(self, callback: Callback, how: str) -> None:
        if self.ui.has_access():
            callback.run()
        elif not self.ui.try_enter(callback.run):
            super()._post(callback, how)


class ServerRunner(Runner):
    host = CircuitHost
