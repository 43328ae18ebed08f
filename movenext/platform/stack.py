"""Room to recurse. A main thread's stack, 2 MB on Windows, would overflow inside the limits and end the process."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from movenext.platform import deep_thread
from movenext.platform.tuning import tuned

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def on_deep_stack(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Runs `function` on a large stack, and waits for it. The calls that it makes stay on that stack."""

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if deep_thread.is_current():
            return function(*arguments, **keywords)
        with tuned():
            return deep_thread.call(lambda: function(*arguments, **keywords))

    return call
