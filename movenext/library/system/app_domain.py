"""The two events of `AppDomain` that tell of the end of the process."""

from movenext.library.declaration import declare, declare_delegate
from movenext.library.threading.properties import Settings, declare_event, declare_reading, static_property
from movenext.runtime.exit_handlers import ExitHandlers
from movenext.runtime.waitable import current_world
from movenext.values.exceptions import Catching, ExceptionObject

declare_delegate("System", "UnhandledExceptionEventHandler", "void", "object sender, UnhandledExceptionEventArgs e")
unhandled = declare("System", "class UnhandledExceptionEventArgs : EventArgs")
declare_reading(unhandled, "object ExceptionObject", "bool IsTerminating")

domain = declare("System", "sealed class AppDomain")
declare_event(domain, "EventHandler", "ProcessExit")
declare_event(domain, "UnhandledExceptionEventHandler", "UnhandledException")


class Domain(Settings, ExitHandlers):
    def __init__(self) -> None:
        super().__init__(domain.type, ProcessExit=None, UnhandledException=None)

    def at_exit(self) -> None:
        self.raise_event("ProcessExit", static_property("EventArgs", "Empty"))

    def at_crash(self, exception: ExceptionObject) -> None:
        arguments = Settings(unhandled.type, ExceptionObject=exception, IsTerminating=True)
        with Catching():
            self.raise_event("UnhandledException", arguments)


@domain.member("static AppDomain CurrentDomain { get; }")
def current_domain() -> Domain:
    world = current_world()
    world.exit_handlers = world.state(Domain)
    return world.exit_handlers
