"""A request in ASP.NET Core: what the server does with its result, and what dies when it ends."""

from movenext.frameworks.aspnetcore import http, is_page_handler
from movenext.frameworks.aspnetcore.http import Exchange, exchange
from movenext.frameworks.endpoints import Endpoint, enumerate_all
from movenext.frameworks.rules import failure, record_broken
from movenext.frameworks.running import Runner
from movenext.frameworks.signatures import is_action
from movenext.library.standins.uses import Use
from movenext.library.standins.values import Request, StandInValue, current_request, disclose
from movenext.library.system.timespan import TimeSpan
from movenext.runtime.calls import AsyncCall
from movenext.runtime.hosts import Host, Reply
from movenext.runtime.tasks import COMPLETED, Task
from movenext.runtime.timers import Timer
from movenext.runtime.valuetasks import is_cancellation
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.standins import words
from movenext.semantics.symbols import Method
from movenext.trace.subjects import Rule
from movenext.values.exceptions import Catching, ExceptionObject
from movenext.values.objects import Value
from movenext.values.strand import Site

_SERIALIZING_RESULTS = words("Ok Json OkObjectResult JsonResult ObjectResult")
_TIMEOUT_IGNORED = Rule(
    "token-not-forwarded",
    "the wait goes on past the request's timeout, because it is not given RequestAborted.",
    "A request timeout only cancels HttpContext.RequestAborted, and {what} is still waiting here afterwards.",
    "Take a CancellationToken parameter, and pass it on.",
)


class _Content:
    """The content of a result such as `Ok(value)`."""

    value: Value = None
    site: Site | None = None


class AspNetCoreRunner(Runner):
    host = Host
    own_roles = http.ROLES

    def begin(self, entry: Method | None) -> None:
        super().begin(entry)
        current_request().has_own_services = entry is None or is_action(entry) or is_page_handler(entry)

    def call_endpoint(self, endpoint: Endpoint) -> Value:
        for limit in endpoint.conventions.get("WithRequestTimeout", ()):
            if isinstance(limit, TimeSpan):
                _time_out(exchange(), limit)
        if endpoint.site.name.startswith("Map"):
            return endpoint.call(token=exchange().aborted.token if exchange().timeout else None)
        context, following = endpoint.site.callback_parameters
        return endpoint.call(
            StandInValue(core.UNKNOWN, context, http.CONTEXT), StandInValue(core.UNKNOWN, following, http.NEXT)
        )

    def respond(self, result: Value) -> Value:
        request = current_request()
        return Reply(super().respond(result), lambda result, exception: _write(request, result, exception))

    def act(self, use: Use) -> Value:
        if use.sets("AllowSynchronousIO") or use.calls("EnableBuffering"):
            current_world().state(http.Server).allows_synchronous_io = True
        if (use.name or use.site.path) in _SERIALIZING_RESULTS and use.arguments and not use.callback:
            if isinstance(result := use.proceed(), StandInValue):
                content = result.state(_Content)
                content.value, content.site = use.arguments[0], current_thread().site
            return result
        if use.is_own and use.name == "User" and use.site.form == "read" and current_request().has_own_services:
            # A controller reads it from its HttpContext.
            return http.CONTEXT.act(use)
        http.check_arguments(use)
        return super().act(use)


def _write(request: Request, result: Value, exception: ExceptionObject | None) -> Value:
    """Serializes the result, and then ends the request."""
    state = request.state(Exchange)
    content = result.state(_Content) if isinstance(result, StandInValue) else _Content()
    value, writing = content.value if isinstance(result, StandInValue) else result, COMPLETED
    if exception and is_cancellation(exception) and state.aborted.token.is_canceled:
        disclose("The request", "has timed out, and is answered with 504")
        exception = None
    elif isinstance(content.value, Task) and content.value.machine_type:
        message = "The task of an async method cannot be serialized as JSON."
        exception = failure("InvalidOperationException", message, content.site)
    elif not exception:
        with Catching() as caught:
            writing = enumerate_all(value)
        exception = caught.exception

    def end(_: Value, failure: ExceptionObject | None) -> ExceptionObject | None:
        current_world().note(request)
        request.has_ended = True
        if state.timeout:
            state.timeout.stop()
        return exception or failure

    return end(None, None) if writing is COMPLETED else Reply(writing, end)


def _time_out(state: Exchange, limit: TimeSpan) -> None:
    def expire() -> None:
        state.aborted.cancel()
        waiting = (each for each in current_world().suspended if isinstance(each, AsyncCall))
        for call in waiting:
            if isinstance(task := call.awaited, Task) and task.origin in ("delay", "io") and not task.is_completed:
                record_broken(_TIMEOUT_IGNORED, call.name, call.place)

    state.timeout = Timer("the request's timeout", expire)
    state.timeout.start(int(limit.milliseconds))
