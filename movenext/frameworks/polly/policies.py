"""Retry and timeout. Any other policy is an unknown that calls its delegate once."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from movenext.frameworks.rules import failure, record_broken
from movenext.frameworks.running import as_task
from movenext.library.standins.callbacks import invoke, signature
from movenext.library.standins.inventing import coerce
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import ITEMS, StandInValue, disclose
from movenext.library.system.timespan import TimeSpan
from movenext.runtime.cancellation import NO_TOKEN, CancellationSource, CancellationToken
from movenext.runtime.operations import delay, wait_async
from movenext.runtime.routines import Routine, run_async
from movenext.runtime.tasks import Task, task_type
from movenext.runtime.waitable import INFINITE, current_thread
from movenext.semantics import core
from movenext.semantics.hierarchy import is_subtype
from movenext.semantics.standins import is_task, result_type
from movenext.semantics.types import Type
from movenext.trace.subjects import Rule
from movenext.values.exceptions import OPERATION_CANCELED, Catching, ExceptionObject, Thrown
from movenext.values.objects import Delegate, Value

_TIMEOUT_IGNORED = Rule(
    "token-not-forwarded",
    "the timeout cannot stop the work, because the delegate takes no token.",
    "An optimistic timeout only cancels a token, so the work given to {what} runs to its end, however long that takes.",
    "Use the overload of ExecuteAsync that gives its delegate a token, and pass that on.",
)
_TIMED_OUT = "The delegate executed asynchronously through TimeoutPolicy did not complete within the timeout."
_MOST_RETRIES = 100
_UNKNOWN_WAIT = 100

Attempt = Callable[[CancellationToken], Task]


class _Retry(Struct, frozen=True):
    handled: tuple[Type, ...] = ()
    times: int = 0
    waits: Value = None
    """A function of the attempt's number."""
    on_retry: Delegate | None = None

    def handles(self, exception: ExceptionObject | None) -> bool:
        return exception is not None and any(is_subtype(exception.type, each) for each in self.handled)

    def wait_before(self, retry: int, exception: ExceptionObject) -> int:
        wait = invoke(self.waits, [retry]) if isinstance(self.waits, Delegate) else self.waits
        if self.on_retry:
            invoke(self.on_retry, [exception, retry if wait is None else wait])
        return int(wait.milliseconds) if isinstance(wait, TimeSpan) else 0 if wait is None else _UNKNOWN_WAIT

    def run(self, use: Use, attempt: Attempt, token: CancellationToken) -> Routine:
        for retry in range(1, self.times + 1):
            try:
                return (yield attempt(token))
            except Thrown as thrown:
                if not self.handles(thrown.exception):
                    raise
                wait = self.wait_before(retry, thrown.exception)
            yield delay(wait, token)
        return (yield attempt(token))

    def run_synchronously(self, action: Callable[[], Value]) -> Value:
        """It sees only what the delegate throws, and not how a task that it returns ends."""
        for retry in range(1, self.times + 1):
            with Catching() as caught:
                return action()
            assert caught.exception
            if not self.handles(caught.exception):
                raise Thrown(caught.exception)
            current_thread().sleep(self.wait_before(retry, caught.exception), "the retry's wait")
        return action()


class _Timeout(Struct, frozen=True):
    limit: int
    walks_away: bool

    def run(self, use: Use, attempt: Attempt, token: CancellationToken) -> Routine:
        source = CancellationSource()
        source.link_to(token)
        source.cancel_after(self.limit)
        try:
            task = attempt(source.token)
            if self.walks_away:
                task = wait_async(task, INFINITE, source.token)
            elif not task.is_completed and use.callback and not signature(use.callback)[0]:
                record_broken(_TIMEOUT_IGNORED, use.site.path)
            result = yield task
        except Thrown as thrown:
            source.cancel_after(INFINITE)
            if source.is_canceled and not token.is_canceled and is_subtype(thrown.exception.type, OPERATION_CANCELED):
                raise Thrown(failure("TimeoutRejectedException", _TIMED_OUT)) from None
            raise
        source.cancel_after(INFINITE)
        return result


class _Policy(Role):
    """With no `steps` it is `Policy` itself, or what `Handle` gives. The outermost step comes first."""

    name = "policy"
    names = "Policy"

    def __init__(self, handled: tuple[Type, ...] = (), steps: tuple[_Retry | _Timeout, ...] = ()) -> None:
        self._handled = handled
        self._steps = steps

    def act(self, use: Use) -> Value:
        if self._steps and use.callback and use.calls("Execute", "ExecuteAsync"):
            return self._execute(use, use.callback)
        built = self._build(use) if use.site.form == "call" else None
        return coerce(StandInValue(core.UNKNOWN, f"{use.site.path}()", built), use.type) if built else use.proceed()

    def _build(self, use: Use) -> "_Policy | None":
        name, arguments = use.name.removesuffix("Async"), use.arguments
        if name in ("Handle", "Or"):
            return _Policy((*self._handled, *use.site.type_arguments))
        if name in ("Retry", "WaitAndRetry", "RetryForever", "WaitAndRetryForever") and self._handled:
            return _Policy(steps=(_retry(name, self._handled, arguments),))
        if name == "Timeout" and arguments and isinstance(limit := arguments[0], int | TimeSpan):
            walks_away = any(isinstance(each, StandInValue) and "Pessimistic" in each.name for each in arguments)
            milliseconds = int(limit.milliseconds if isinstance(limit, TimeSpan) else limit * 1000)
            return _Policy(steps=(_Timeout(milliseconds, walks_away),))
        inner = [each.role for each in arguments if isinstance(each, StandInValue) and isinstance(each.role, _Policy)]
        if name == "Wrap" and inner and len(inner) == len(arguments):
            return _Policy(steps=(*self._steps, *(step for each in inner for step in each._steps)))
        return None

    def _execute(self, use: Use, callback: Delegate) -> Value:
        disclose(use.site.path, "is that of a Polly policy")
        if use.name == "Execute":
            retry = next((each for each in self._steps if isinstance(each, _Retry)), _Retry())
            return coerce(retry.run_synchronously(lambda: invoke(callback)), use.type)
        if not is_task(returns := signature(callback)[1]):
            return use.proceed()
        type = task_type(result_type(returns))

        def through(steps: tuple[_Retry | _Timeout, ...], token: CancellationToken) -> Task:
            if steps:
                return run_async(type, use.site.path, steps[0].run(use, lambda it: through(steps[1:], it), token))
            given = [StandInValue(core.UNKNOWN, "context")] * (len(signature(callback)[0]) - 1)
            task: Task = as_task(invoke(callback, [*given, token]))
            return task

        token = next((each for each in use.arguments if isinstance(each, CancellationToken)), NO_TOKEN)
        return use.giving(through(self._steps, token))


def _retry(name: str, handled: tuple[Type, ...], arguments: list[Value]) -> _Retry:
    first = next(iter(arguments), 1)
    functions = [each for each in arguments if isinstance(each, Delegate)]
    times = first if isinstance(first, int) else 1 if isinstance(first, Delegate) else ITEMS
    retry = _Retry(handled, _MOST_RETRIES if name.endswith("Forever") else min(times, _MOST_RETRIES))
    if name.startswith("Wait"):
        retry = replace(
            retry, waits=functions.pop(0) if functions and signature(functions[0])[1] != core.VOID else first
        )
    return replace(retry, on_retry=next(iter(functions), None))


POLICY = _Policy()
