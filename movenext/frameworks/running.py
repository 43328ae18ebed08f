"""The hooks through which a run asks its framework."""

from functools import cache

from movenext.frameworks import LIBRARIES
from movenext.frameworks.endpoints import Endpoint, map_endpoint
from movenext.frameworks.framework import load
from movenext.frameworks.ui import dispatching
from movenext.frameworks.ui.controls import CONTROL, DISPATCHER
from movenext.library.standins.roles import Environment, Role, Roles, environment
from movenext.library.standins.uses import Use
from movenext.library.standins.values import begin_request, current_request, leave_gap
from movenext.runtime.hosts import ConsoleHost, Host
from movenext.runtime.tasks import COMPLETED, Notice, Task
from movenext.runtime.valuetasks import ValueTask
from movenext.runtime.waitable import current_world
from movenext.semantics.symbols import Method
from movenext.semantics.types import NamedType
from movenext.values.dispatch import call
from movenext.values.objects import StructInstance, Value


class Runner(Environment):
    """A framework's part in one run. As it stands, that of a console application.

    Around an entry point, a driver calls `begin`, makes the instance, calls `constructed`, and hands what the entry
    point returns to `respond`.
    """

    host: type[Host] = ConsoleHost
    own_roles: tuple[Role, ...] = ()
    """The roles that mean something only under this framework."""

    @property
    def roles(self) -> Roles:
        """The roles of this run. They are loaded lazily, so a complete program imports none."""
        return roles_with(self.own_roles)

    def begin(self, entry: Method | None) -> None:
        """Called before the instance is made. `entry` is None for a mapped endpoint."""
        begin_request()

    def constructed(self, instance: Value) -> None:
        """Called once the instance is made. `instance` is None for a static entry point."""

    def call_endpoint(self, endpoint: Endpoint) -> Value:
        return endpoint.call()

    def respond(self, result: Value) -> Value:
        """What the host is to await, if anything."""
        request, result = current_request(), as_task(result)

        def end() -> None:
            current_world().note(request)
            for signal in request.signals if isinstance(result, Task) else ():
                signal.stop()

        (result if isinstance(result, Task) else COMPLETED).add(Notice(end))
        return result

    def act(self, use: Use) -> Value:
        """Acts out a use of a stand-in. Without a UI every thread is the right one, so UI code can run on any host."""
        if use.name in dispatching.ASKS_FOR_ACCESS:
            return dispatching.answer(use, self.has_access(use))
        if dispatching.is_dispatch(use):
            return self.dispatch(use)
        if use.site.endpoint and use.callback:
            return map_endpoint(use, use.callback)
        if use.calls("DoEvents", "PushFrame"):
            leave_gap(f"{use.site.path} outside its own framework")
        return use.holder.role.act(use)

    def has_access(self, use: Use) -> bool:
        ui = current_world().host.ui
        return ui is None or ui.has_access()

    def dispatch(self, use: Use) -> Value:
        """Acts out `Invoke`, `BeginInvoke`, `InvokeAsync` and the like."""
        return dispatching.Dispatch(use, current_world().host.ui).perform()


def runner() -> Runner:
    current = environment()
    assert isinstance(current, Runner), "a driver runs under a framework"
    return current


@cache
def roles_with(own: tuple[Role, ...] = ()) -> Roles:
    of_libraries = (load(name) for library in LIBRARIES for name in library.roles)
    return Roles((*own, DISPATCHER, CONTROL, *of_libraries))


def as_task(result: Value) -> Value:
    """A task, if `result` is one of the library's other kinds of task."""
    if isinstance(result, ValueTask):
        return result.as_task()
    type = result.type if isinstance(result, StructInstance) else None
    is_task_like = isinstance(type, NamedType) and type.definition.model and type.definition.members("AsTask")
    return call(result, "AsTask") if is_task_like else result
