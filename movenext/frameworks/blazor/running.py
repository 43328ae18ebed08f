"""Where a component's code runs: in its circuit's context on a server, or on the browser's one thread."""

from movenext.frameworks.blazor.component import component
from movenext.frameworks.rules import record_broken, refusal
from movenext.frameworks.running import Runner
from movenext.frameworks.ui.dispatching import Dispatch
from movenext.library import catalog
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, record_misuse
from movenext.runtime.contexts import SerialContext
from movenext.runtime.hosts import Host, Reply, Request
from movenext.runtime.tasks import Task
from movenext.runtime.types import SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.valuetasks import is_cancellation
from movenext.runtime.waitable import Callback, current_thread, current_world
from movenext.runtime.world import World
from movenext.trace.subjects import Rule
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Delegate, Value

_RENDERER_CONTEXT = subclass(SYNCHRONIZATION_CONTEXT, "RendererSynchronizationContext")
_CANNOT_BLOCK = Rule(
    "sync-over-async",
    "{what} cannot block in the browser.",
    "WebAssembly has one thread, so nothing could finish the task while {what} waited. Task.Run gives it no other.",
    "Await the task, in the method's Async form if it is a lifecycle method.",
)


class _CircuitHost(Host):
    """A host with a context for each circuit. Under load, each request is another user's."""

    name = "blazor"
    _latest: SerialContext

    @property
    def ui(self) -> SerialContext:
        context = current_thread().context
        return context if isinstance(context, SerialContext) else self._latest

    def _dispatch(self, request: Request) -> None:
        self._latest = SerialContext(_RENDERER_CONTEXT, "the renderer's context")
        self._latest.enqueue(request, "posted: a component's code runs in its circuit's context")


class _BrowserHost(Host):
    """A host whose pool has one thread, which stands for the browser's."""

    name = "blazor"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        injection = world.pool.injection
        injection.minimum = injection.goal = injection.maximum = 1

    def before_blocking_on_a_task(self, how: str) -> None:
        record_broken(_CANNOT_BLOCK, how)
        raise refusal("Cannot wait on monitors on this runtime.", "PlatformNotSupportedException")


class _EventCallback(Role):
    name = "event-callback"
    types = "EventCallback"


_EVENT_CALLBACK = _EventCallback()


class _CircuitDispatch(Dispatch):
    def awaits_its_delegate(self) -> bool:
        return True

    def deliver(self, work: Callback) -> None:
        """Runs the work in place if the context is free, and otherwise queues it."""
        if not isinstance(self.context, SerialContext) or self.context.has_access():
            work.run()
        elif not self.context.try_enter(work.run):
            super().deliver(work)


class ServerRunner(Runner):
    host: type[Host] = _CircuitHost
    own_roles = (_EVENT_CALLBACK,)

    def respond(self, result: Value) -> Value:
        def ignoring_cancellation(_: Value, exception: ExceptionObject | None) -> ExceptionObject | None:
            return None if exception and is_cancellation(exception) else exception

        result = super().respond(result)
        return Reply(result, ignoring_cancellation) if isinstance(result, Task) else result

    def act(self, use: Use) -> Value:
        match use.arguments:
            case [StandInValue(name="StateHasChanged")] if use.calls("InvokeAsync"):
                use.arguments[0] = Delegate(catalog.definition("Action").type, component().state_has_changed)
        if use.calls("StateHasChanged"):
            self._check_access(use)
            component().state_has_changed()
        elif use.calls("InvokeAsync") and use.holder.role is _EVENT_CALLBACK:
            # The component that handles it calls StateHasChanged.
            self._check_access(use)
        return super().act(use)

    def dispatch(self, use: Use) -> Value:
        return _CircuitDispatch(use, current_world().host.ui).perform()

    def _check_access(self, use: Use) -> None:
        if not self.has_access(use):
            record_misuse("cross-thread", use.site.path)
            raise refusal("The current thread is not associated with the Dispatcher.")


class BrowserRunner(ServerRunner):
    host = _BrowserHost
