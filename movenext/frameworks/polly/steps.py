"""What a retry and a timeout do, in a policy or a pipeline."""

from collections.abc import Callable

from msgspec import Struct

from movenext.frameworks.rules import failure, record_broken
from movenext.library.standins.callbacks import invoke, signature
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue
from movenext.library.system.timespan import TimeSpan
from movenext.runtime.cancellation import CancellationSource, CancellationToken
from movenext.runtime.operations import delay, wait_async
from movenext.runtime.routines import Routine
from movenext.runtime.tasks import Task
from movenext.runtime.waitable import INFINITE, current_thread
from movenext.semantics import core
from movenext.semantics.hierarchy import is_subtype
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
MOST_RETRIES = 100
_UNKNOWN_WAIT = 100

Attempt = Callable[[CancellationToken], Task]


class Handled(Struct, frozen=True):
    """One clause: an exception of `type`, or with no type a result, for which `test` holds."""

    type: Type | None
    test: Callable[[Value], bool]

    def covers(self, result: Value, exception: ExceptionObject | None) -> bool:
        if exception is None:
            return self.type is None and self.test(result)
        return self.type is not None and is_subtype(exception.type, self.type) and self.test(exception)


class Retry(Struct, frozen=True):
    handled: tuple[Handled, ...] = ()
    times: int = 0
    waits: Value = None
    """The delay before a retry, as a function of the attempt's number."""
    on_retry: Delegate | None = None

    def handles(self, result: Value, exception: ExceptionObject | None) -> bool:
        return any(each.covers(result, exception) for each in self.handled)

    def wait_before(self, retry: int, exception: ExceptionObject | None) -> int:
        wait = invoke(self.waits, [retry]) if isinstance(self.waits, Delegate) else self.waits
        if self.on_retry:
            has_plain_outcome = all(each.type for each in self.handled)
            outcome = exception if has_plain_outcome else StandInValue(core.UNKNOWN, "the outcome")
            invoke(self.on_retry, [outcome, retry if wait is None else wait])
        return int(wait.milliseconds) if isinstance(wait, TimeSpan) else 0 if wait is None else _UNKNOWN_WAIT

    def run(self, use: Use, attempt: Attempt, token: CancellationToken) -> Routine:
        for retry in range(1, self.times + 1):
            exception = None
            try:
                result = yield attempt(token)
            except Thrown as thrown:
                if not self.handles(None, exception := thrown.exception):
                    raise
            if not exception and not self.handles(result, None):
                return result
            yield delay(self.wait_before(retry, exception), token)
        return (yield attempt(token))

    def run_synchronously(self, action: Callable[[], Value]) -> Value:
        """Runs the action, seeing only what it throws and not how a task that it returns ends."""
        for retry in range(1, self.times + 1):
            result = None
            with Catching() as caught:
                result = action()
            if not self.handles(result, caught.exception):
                if caught.exception:
                    raise Thrown(caught.exception)
                return result
            current_thread().sleep(self.wait_before(retry, caught.exception), "the retry's wait")
        return action()


class Timeout(Struct, frozen=True):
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
