"""One use of a stand-in, as a framework is shown it."""

from collections.abc import Callable

from msgspec import Struct

from movenext.library.standins.callbacks import main_callback
from movenext.library.standins.inventing import as_task_of, invent
from movenext.library.standins.values import StandInValue
from movenext.runtime.tasks import Task
from movenext.semantics.standins import StandInSite, is_task
from movenext.semantics.types import Type
from movenext.values.objects import Delegate, Value


class Use(Struct, eq=False):
    site: StandInSite
    type: Type
    holder: StandInValue
    """The stand-in whose member is used, or for a `new` what is being made."""
    receiver: Value
    arguments: list[Value]
    """The arguments. For an assignment, the last is the value."""
    proceed: Callable[[], Value]
    """Does what would be done with no framework, and gives the result."""
    is_assignment: bool = False

    @property
    def name(self) -> str:
        return self.site.name

    @property
    def is_own(self) -> bool:
        """Whether it is a bare name, with or without `this`."""
        return self.site.path == self.site.name

    @property
    def callback(self) -> Delegate | None:
        return main_callback(self.arguments)

    def calls(self, *names: str) -> bool:
        return self.site.form == "call" and self.site.name in names

    def sets(self, *names: str) -> bool:
        return self.is_assignment and self.site.name in names

    def unknown(self) -> Value:
        """A result of which nothing is known."""
        return invent(self.type, f"{self.site.path}()")

    def giving(self, task: Task) -> Value:
        """`task` as the result, where the binder has taken it for one."""
        return as_task_of(task, self.type) if is_task(self.type) else self.unknown()
