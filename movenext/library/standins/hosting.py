"""What a web server does around the user's code: requests, endpoints and `HttpContext.Current`."""

from functools import partial

from movenext.library.standins.assumptions import CALLED_FROM_OUTSIDE
from movenext.library.standins.callbacks import call_later, invoke
from movenext.library.standins.values import StandInValue, begin_request, current_request, disclose, surroundings
from movenext.runtime.cancellation import NO_TOKEN
from movenext.runtime.contexts import ASPNET_CONTEXT
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.tasks import COMPLETED, Notice, Task
from movenext.runtime.valuetasks import ValueTask
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.hierarchy import ancestors
from movenext.semantics.standins import StandInSite
from movenext.semantics.types import NamedType
from movenext.source.text import Span
from movenext.values.dispatch import call
from movenext.values.numbers import type_of
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import collect
from movenext.values.strand import NotModeled

_PATIENCE = 1000
"""How long an entry point waits before its companions are called."""
_IMPATIENCE = 50
"""How soon the next handler is called: while the work that the first one began is still under way."""


class _Server:
    def __init__(self) -> None:
        self.startup: Task | None = None
        self.endpoints: dict[Span, tuple[Delegate, tuple[str, ...]]] = {}


def map_endpoint(site: StandInSite, handler: Delegate) -> None:
    current_world().state(_Server).endpoints[site.span] = handler, site.callback_parameters


def current_http_context(site: StandInSite, context: Value) -> Value:
    disclose(site.path, "is null outside the request context of classic ASP.NET")
    current = current_thread().context
    is_there = current_request().is_outside_the_pipeline or (current and current.type == ASPNET_CONTEXT)
    return context if is_there else None


def act_for_host(site: StandInSite, arguments: list[Value]) -> Value:
    match site.name:
        case "request":
            return begin_request()
        case "serve":
            return _serve(site.span, arguments[0])
        case "signal" | "signal from the pool":
            signal = call_later(site.path, CALLED_FROM_OUTSIDE, arguments[0], site.name == "signal", _PATIENCE)
            return current_request().signals.append(signal)
        case "follow":
            call_later(site.path, "is called", arguments[0], is_on_ui=True, delay=_IMPATIENCE)
            return None
        case "service":
            from movenext.library.standins.services import is_idle

            current_world().is_idle = partial(is_idle, site.path)
            return None
        case "outside":
            return _leave_request_context(site.path)
        case "link":
            return surroundings().links.update({site.path: arguments[0]})
        case "offer to a worker" | "start a worker":
            return _act_for_designer(site, arguments)
        case "enumerate":
            return _respond(_enumerate(arguments[0]))
    return _respond(arguments[0] if arguments else None)


def _leave_request_context(name: str) -> None:
    """`HttpApplication.ProcessSpecialRequest` sets `HttpContext.Current`, but installs no SynchronizationContext."""
    if current_world().host.name == "aspnet":
        disclose(name, "is called with no SynchronizationContext, unlike a request")
        current_thread().context = None
        current_request().is_outside_the_pipeline = True


def _act_for_designer(site: StandInSite, arguments: list[Value]) -> None:
    from movenext.library.standins import workers

    if site.name == "start a worker":
        workers.start_worker_of(site.path)
    else:
        workers.offer_handler(site.path, arguments[0])


def _respond(result: Value) -> Value:
    request = current_request()

    def end() -> None:
        # ASP.NET Core disposes what it injected once the response is complete.
        current_world().note(request)
        request.has_ended = current_world().host.name == "aspnetcore"
        for signal in request.signals if isinstance(result, Task) else ():
            signal.stop()

    result = result.as_task() if isinstance(result, ValueTask) else result
    (result if isinstance(result, Task) else COMPLETED).add(Notice(end))
    return result


def _serve(endpoint: Span, start_up: Delegate) -> Value:
    """The code around the endpoints runs once, however many requests there are."""
    server = current_world().state(_Server)
    if server.startup is None:
        server.startup = Task(core.TASK, "library", "the start of the application")
        started = start_up.invoke()
        (started if isinstance(started, Task) else COMPLETED).add(Notice(lambda: _started(server, started)))

    def handle() -> Value:
        if endpoint not in server.endpoints:
            raise NotModeled("an endpoint that the code around it does not get to map")
        handler, names = server.endpoints[endpoint]
        begin_request()
        return _respond(invoke(handler, names=names))

    def after_startup(startup: Task) -> Routine:
        yield Capturing(startup)
        if isinstance(result := handle(), Task | ValueTask):
            yield result

    if server.startup.status == "RanToCompletion":
        return handle()
    return run_async(core.TASK, "the request", after_startup(server.startup))


def _started(server: _Server, result: Value) -> None:
    assert server.startup
    server.startup.set_from(result) if isinstance(result, Task) else server.startup.set_result()


def _enumerate(sequence: Value) -> Task:
    """An iterator does nothing until somebody asks for its items."""

    def drain() -> Routine:
        enumerator = call(sequence, "GetAsyncEnumerator", NO_TOKEN)
        while (yield Capturing(call(enumerator, "MoveNextAsync"))):
            pass
        yield Capturing(call(enumerator, "DisposeAsync"))

    if sequence is None or isinstance(sequence, StandInValue):
        return COMPLETED
    names = {each.definition.name for each in ancestors(type_of(sequence)) if isinstance(each, NamedType)}
    if "IAsyncEnumerable" in names:
        return run_async(core.TASK, "the caller's await foreach", drain())
    if "IEnumerable" in names:
        collect(sequence)
    return COMPLETED
