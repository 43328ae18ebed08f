"""Retry and timeout. Any other policy is an unknown that calls its delegate once."""

from collections.abc import Callable

from msgspec.structs import replace

from movenext.frameworks.polly.steps import MOST_RETRIES, Handled, Retry, Timeout
from movenext.frameworks.running import as_task
from movenext.library.standins.callbacks import invoke, signature
from movenext.library.standins.inventing import coerce
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import ITEMS, StandInValue, disclose
from movenext.library.system.timespan import TimeSpan
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.routines import run_async
from movenext.runtime.tasks import Task, task_type
from movenext.semantics import core
from movenext.semantics.standins import is_task, result_type
from movenext.values.objects import Delegate, Value


class Policy(Role):
    """A policy's steps, outermost first. With no `steps` it is `Policy` itself, or what `Handle` gives."""

    name = "policy"
    names = "Policy(<.*>)?"
    types = "PredicateBuilder"

    def __init__(self, handled: tuple[Handled, ...] = (), steps: tuple[Retry | Timeout, ...] = ()) -> None:
        self.handled = handled
        self.steps = steps

    def act(self, use: Use) -> Value:
        if self.steps and use.callback and use.calls("Execute", "ExecuteAsync"):
            return self._execute(use, use.callback)
        built = self._build(use) if use.site.form == "call" else None
        return coerce(StandInValue(core.UNKNOWN, f"{use.site.path}()", built), use.type) if built else use.proceed()

    def _build(self, use: Use) -> "Policy | None":
        name, arguments = use.name.removesuffix("Async"), use.arguments
        if name in ("Handle", "Or"):
            return Policy((*self.handled, *(Handled(each, _test(use)) for each in use.site.type_arguments)))
        if name in ("HandleResult", "OrResult"):
            return Policy((*self.handled, Handled(None, _test(use))))
        if name in ("Retry", "WaitAndRetry", "RetryForever", "WaitAndRetryForever") and self.handled:
            return Policy(steps=(_retry(name, self.handled, arguments),))
        if name == "Timeout" and arguments and isinstance(limit := arguments[0], int | TimeSpan):
            walks_away = any(isinstance(each, StandInValue) and "Pessimistic" in each.name for each in arguments)
            milliseconds = int(limit.milliseconds if isinstance(limit, TimeSpan) else limit * 1000)
            return Policy(steps=(Timeout(milliseconds, walks_away),))
        inner = [each.role for each in arguments if isinstance(each, StandInValue) and isinstance(each.role, Policy)]
        if name == "Wrap" and inner and len(inner) == len(arguments):
            return Policy(steps=(*self.steps, *(step for each in inner for step in each.steps)))
        return None

    def _execute(self, use: Use, callback: Delegate) -> Value:
        disclose(use.site.path, "is that of a Polly policy")
        if use.name == "Execute":
            retry = next((each for each in self.steps if isinstance(each, Retry)), Retry())
            return coerce(retry.run_synchronously(lambda: invoke(callback)), use.type)
        if not is_task(returns := signature(callback)[1]):
            return use.proceed()
        type = task_type(result_type(returns))

        def through(steps: tuple[Retry | Timeout, ...], token: CancellationToken) -> Task:
            if steps:
                return run_async(type, use.site.path, steps[0].run(use, lambda it: through(steps[1:], it), token))
            given = [StandInValue(core.UNKNOWN, "context")] * (len(signature(callback)[0]) - 1)
            task: Task = as_task(invoke(callback, [*given, token]))
            return task

        token = next((each for each in use.arguments if isinstance(each, CancellationToken)), NO_TOKEN)
        return use.giving(through(self.steps, token))


def _test(use: Use) -> Callable[[Value], bool]:
    """The clause's predicate. An unknown result counts as a good one, so that right code is not told as retrying."""
    if predicate := use.callback:
        return lambda outcome: not isinstance(outcome, StandInValue) and invoke(predicate, [outcome]) is not False
    return lambda outcome: all(outcome == each for each in use.arguments)


def _retry(name: str, handled: tuple[Handled, ...], arguments: list[Value]) -> Retry:
    first = next(iter(arguments), 1)
    functions = [each for each in arguments if isinstance(each, Delegate)]
    times = first if isinstance(first, int) else 1 if isinstance(first, Delegate) else ITEMS
    retry = Retry(handled, MOST_RETRIES if name.endswith("Forever") else min(times, MOST_RETRIES))
    if name.startswith("Wait"):
        retry = replace(
            retry, waits=functions.pop(0) if functions and signature(functions[0])[1] != core.VOID else first
        )
    return replace(retry, on_retry=next(iter(functions), None))


POLICY = Policy()
