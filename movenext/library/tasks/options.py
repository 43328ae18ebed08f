"""The options of tasks, continuations and awaits."""

from movenext.library.declaration import declare_enum
from movenext.runtime import awaiters, schedulers, tasks
from movenext.runtime.types import TASKS

_SHARED = {
    "None": 0,
    "PreferFairness": tasks.PREFER_FAIRNESS,
    "LongRunning": tasks.LONG_RUNNING,
    "AttachedToParent": tasks.ATTACHED_TO_PARENT,
    "DenyChildAttach": tasks.DENY_CHILD_ATTACH,
    "HideScheduler": tasks.HIDE_SCHEDULER,
    "RunContinuationsAsynchronously": tasks.RUN_CONTINUATIONS_ASYNCHRONOUSLY,
}
CREATION_MASK = sum(_SHARED.values())
_SUCCESS, _FAULT, _CANCELLATION = (schedulers.NOT_ON[status] for status in ("RanToCompletion", "Faulted", "Canceled"))

CREATION_OPTIONS = declare_enum(TASKS, "TaskCreationOptions", flags=True, **_SHARED)
declare_enum(
    TASKS,
    "TaskContinuationOptions",
    flags=True,
    **_SHARED,
    LazyCancellation=schedulers.LAZY_CANCELLATION,
    NotOnRanToCompletion=_SUCCESS,
    NotOnFaulted=_FAULT,
    NotOnCanceled=_CANCELLATION,
    OnlyOnRanToCompletion=_FAULT | _CANCELLATION,
    OnlyOnFaulted=_SUCCESS | _CANCELLATION,
    OnlyOnCanceled=_SUCCESS | _FAULT,
    ExecuteSynchronously=schedulers.EXECUTE_SYNCHRONOUSLY,
)
declare_enum(
    TASKS,
    "ConfigureAwaitOptions",
    flags=True,
    **{"None": 0},
    ContinueOnCapturedContext=awaiters.CONTINUE_ON_CAPTURED_CONTEXT,
    SuppressThrowing=awaiters.SUPPRESS_THROWING,
    ForceYielding=awaiters.FORCE_YIELDING,
)
