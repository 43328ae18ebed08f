"""A mock returns or throws what it was set up to. Its other calls stay unknown."""

from collections.abc import Callable

from movenext.library.standins.callbacks import invoke
from movenext.library.standins.inventing import coerce
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, disclose
from movenext.runtime.tasks import Notice, Task, from_exception, from_result, task_type
from movenext.semantics import core
from movenext.semantics.standins import is_task, result_type
from movenext.values.equality import equals
from movenext.values.exceptions import Catching, ExceptionObject, Thrown
from movenext.values.objects import Delegate, Object, Value


class _SetUp(Role):
    """A set-up. It is first the lambda's parameter, to learn which call is described, and then what `Setup` returns."""

    def __init__(self) -> None:
        self._described: Use | None = None
        self.callback: Delegate | None = None
        self.respond: Callable[[Use], Value] | None = None

    def matches(self, call: Use) -> bool:
        """Whether the call fits.

        Only plain values can rule it out, since a matcher such as `It.IsAny<int>()` is unknown.
        """
        described = self._described
        if described is None or (described.name, len(described.arguments)) != (call.name, len(call.arguments)):
            return False
        pairs = zip(described.arguments, call.arguments, strict=True)
        return all(isinstance(a, Object) or isinstance(b, Object) or equals(a, b) for a, b in pairs)

    def act(self, use: Use) -> Value:
        if self._described is None:
            self._described = use
            return coerce(None, use.type)
        match use.name, use.arguments:
            case "Callback", [Delegate() as callback]:
                self.callback = callback
            case "Returns", [result]:
                if isinstance(result, Task):
                    # It is prepared for a call that may never come.
                    result.add(Notice(result.observe))
                self.respond = lambda call: coerce(_value_for(call, result), call.type)
            case "ReturnsAsync", [result]:
                self.respond = lambda call: _finished(call, _value_for(call, result))
            case "Throws", [ExceptionObject() as exception]:
                self.respond = lambda call: _throw(exception)
            case "ThrowsAsync", [ExceptionObject() as exception]:
                self.respond = lambda call: _faulted(call, exception)
        return coerce(use.holder, use.type)


def _value_for(call: Use, given: Value) -> Value:
    return invoke(given, call.arguments) if isinstance(given, Delegate) else given


def _finished(call: Use, value: Value) -> Value:
    type = (is_task(call.type) and result_type(call.type)) or core.UNKNOWN
    return call.giving(from_result(task_type(type), coerce(value, type), call.site.path))


def _faulted(call: Use, exception: ExceptionObject) -> Value:
    return call.giving(from_exception(core.TASK, exception, call.site.path))


def _throw(exception: ExceptionObject) -> Value:
    raise Thrown(exception)


class _Mocked(Role):
    """The value of `mock.Object`."""

    def __init__(self) -> None:
        self.set_ups: list[_SetUp] = []

    def act(self, use: Use) -> Value:
        set_up = next((each for each in reversed(self.set_ups) if each.matches(use)), None)
        if set_up and set_up.callback:
            invoke(set_up.callback, use.arguments)
        if set_up is None or set_up.respond is None:
            return use.proceed()
        disclose(use.site.path, "does what its mock was set up to do")
        return set_up.respond(use)


class _Mock(Role):
    types = "Mock"

    def act(self, use: Use) -> Value:
        mocked = use.holder.state(_Mocked)
        if use.calls("Setup") and use.callback:
            mocked.set_ups.append(role := _SetUp())
            set_up = StandInValue(core.UNKNOWN, f"{use.site.path}()", role)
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
