"""A resilience pipeline of retries and timeouts. One with any other strategy is an unknown."""

from movenext.frameworks.polly.policies import Policy
from movenext.frameworks.polly.steps import MOST_RETRIES, Handled, Retry, Timeout
from movenext.library.standins.inventing import coerce
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue
from movenext.library.system.timespan import TimeSpan
from movenext.semantics import core
from movenext.semantics.hierarchy import is_subtype
from movenext.values.exceptions import OPERATION_CANCELED
from movenext.values.objects import Value

_ALL_BUT_CANCELLATION = (Handled(core.EXCEPTION, lambda error: not is_subtype(error.type, OPERATION_CANCELED)),)
_DEFAULT_RETRIES = 3
_DEFAULT_DELAY = TimeSpan(20_000_000)


class _Steps(list[Retry | Timeout | None]):
    """A pipeline's steps, outermost first. None is an unknown step, which leaves the whole pipeline unknown."""


class _Builder(Role):
    types = "ResiliencePipelineBuilder(<.*>)?"

    def act(self, use: Use) -> Value:
        steps = use.holder.state(_Steps)
        if use.calls("Build") and steps and all(steps):
            pipeline = StandInValue(core.UNKNOWN, f"{use.site.path}()", Policy(steps=tuple(filter(None, steps))))
            return coerce(pipeline, use.type)
        if use.site.form != "call" or not use.name.startswith("Add"):
            return use.proceed()
        steps.append(_step(use.name, next(iter(use.arguments), None)))
        return coerce(use.holder, use.type)


def _step(name: str, options: Value) -> Retry | Timeout | None:
    settings = options.members if isinstance(options, StandInValue) else {}
    if name == "AddTimeout" and isinstance(limit := settings.get("Timeout", options), TimeSpan):
        return Timeout(int(limit.milliseconds), walks_away=False)
    times, predicate = settings.get("MaxRetryAttempts", _DEFAULT_RETRIES), settings.get("ShouldHandle")
    if name != "AddRetry" or not isinstance(times, int):
        return None
    if predicate is None:
        handled: tuple[Handled, ...] = _ALL_BUT_CANCELLATION
    elif isinstance(predicate, StandInValue) and isinstance(predicate.role, Policy):
        handled = predicate.role.handled
    else:
        return None
    return Retry(handled, min(times, MOST_RETRIES), settings.get("Delay", _DEFAULT_DELAY))


PIPELINE_BUILDER = _Builder()
