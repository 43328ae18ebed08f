"""A mock that is set up to return a task of the test's own, or null in place of one. Its other calls stay unknown."""

from movenext.library.standins.callbacks import invoke, signature
from movenext.library.standins.inventing import coerce
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, disclose
from movenext.runtime.tasks import Notice, Task
from movenext.semantics import core
from movenext.semantics.standins import is_task
from movenext.values.exceptions import Catching
from movenext.values.objects import Delegate, Value


class _Mocked(Role):
    """`mock.Object`."""

    def __init__(self) -> None:
        self.results: dict[str, Task | Delegate | None] = {}

    def act(self, use: Use) -> Value:
        if use.site.form != "call" or use.name not in self.results or not is_task(use.type):
            return use.proceed()
        disclose(use.site.path, "returns what its mock was set up to return, whatever the arguments")
        result = self.results[use.name]
        return coerce(invoke(result, use.arguments) if isinstance(result, Delegate) else result, use.type)


class _SetUp(Role):
    """First the parameter of the lambda, to learn which method that names, and then what `Setup` returns."""

    def __init__(self, mocked: _Mocked) -> None:
        self._mocked = mocked
        self._method: str | None = None

    def act(self, use: Use) -> Value:
        if self._method is None:
            self._method = use.name
            self._mocked.results.pop(use.name, None)
            return None
        match use.arguments:
            case [Task() | None as result] if use.calls("Returns"):
                self._mocked.results[self._method] = result
                if result:
                    # It is prepared for a call that may never come.
                    result.add(Notice(result.observe))
            case [Delegate() as function] if use.calls("Returns") and is_task(signature(function)[1]):
                self._mocked.results[self._method] = function
        return use.unknown()


class _Mock(Role):
    types = "Mock"

    def act(self, use: Use) -> Value:
        mocked = use.holder.state(_Mocked)
        if use.calls("Setup") and use.callback:
            set_up = StandInValue(core.UNKNOWN, f"{use.site.path}()", _SetUp(mocked))
            with Catching():
                invoke(use.callback, [set_up])
            return set_up
        if use.name.startswith(("Setup", "Verify")):
            return use.unknown()
        result = use.proceed()
        if use.name == "Object" and isinstance(result, StandInValue):
            result.role = mocked
        return result


MOCK = _Mock()
