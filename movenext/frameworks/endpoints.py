"""Running a lambda that is mapped to a route, and a sequence that an entry point returns."""

from collections.abc import Callable
from itertools import islice

from msgspec import Struct

from movenext.library.standins.callbacks import invoke, signature
from movenext.library.standins.inventing import invent
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, injected
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.hosts import Reply
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.tasks import COMPLETED, Notice, Task
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.hierarchy import ancestors, library_name
from movenext.semantics.standins import StandInSite
from movenext.source.text import Span
from movenext.values.dispatch import call
from movenext.values.numbers import type_of
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import Enumerating
from movenext.values.strand import NotModeled

UNMAPPED = "an endpoint that the code around it does not get to map"
_ITEMS_ASKED_FOR = 50


class Endpoint(Struct):
    site: StandInSite
    handler: Delegate
    conventions: dict[str, list[Value]] = {}
    """The calls that follow the mapping, such as `WithRequestTimeout`, with their arguments."""

    def call(self, *given: Value, token: CancellationToken | None = None) -> Value:
        """Calls the endpoint, passing `token` to any parameter of that type."""
        names = self.site.callback_parameters
        if token:
            types = (type for _, type in signature(self.handler)[0])
            given = tuple(
                token if library_name(type) == "CancellationToken" else injected(invent(type, name))
                for type, name in zip(types, names, strict=True)
            )
        return invoke(self.handler, given, names)


class _Server:
    def __init__(self) -> None:
        self.startup: Task | None = None
        self.endpoints: dict[Span, Endpoint] = {}
        self.served: Span | None = None
        """The endpoint that the run's requests are for."""


class _Mapping(Role):
    name = "endpoint"

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def act(self, use: Use) -> Value:
        self._endpoint.conventions[use.name] = use.arguments
        return use.holder if use.type == core.UNKNOWN else use.proceed()


def map_endpoint(use: Use, handler: Delegate) -> Value:
    endpoint = current_world().state(_Server).endpoints[use.site.span] = Endpoint(use.site, handler)
    return StandInValue(core.UNKNOWN, f"{use.site.path}()", _Mapping(endpoint))


def may_serve_within(code: Span) -> bool:
    served = current_world().state(_Server).served
    return served is None or code.start <= served.start < code.end


def serve(mapped_at: Span, start_up: Delegate, handle: Callable[[Endpoint], Value]) -> Value:
    """Serves one request. The code around the endpoints runs once, however many requests there are."""
    server = current_world().state(_Server)
    if server.startup is None:
        server.served = mapped_at
        startup = server.startup = Task(core.TASK, "library", "the start of the application")
        started = start_up.invoke()
        if isinstance(started, Delegate):
            started = invoke(started)  # As the host does with what an `IStartupFilter` gives.
        started = started if isinstance(started, Task) else COMPLETED
        started.add(Notice(lambda: startup.set_from(started)))

    def request() -> Value:
        if mapped_at not in server.endpoints:
            raise NotModeled(UNMAPPED)
        return handle(server.endpoints[mapped_at])

    def after(startup: Task) -> Routine:
        yield Capturing(startup)
        return request()

    if server.startup.status == "RanToCompletion":
        return request()
    waiting = run_async(core.TASK_OF.of(core.OBJECT), "the request", after(server.startup))
    return Reply(waiting, lambda result, exception: exception or result)


def enumerate_all(sequence: Value) -> Task:
    """Asks for the first few items. An iterator does nothing until it is asked, and may be endless."""

    def drain() -> Routine:
        enumerator = call(sequence, "GetAsyncEnumerator", NO_TOKEN)
        for _ in range(_ITEMS_ASKED_FOR):
            if not (yield Capturing(call(enumerator, "MoveNextAsync"))):
                break
        yield Capturing(call(enumerator, "DisposeAsync"))

    if sequence is None or isinstance(sequence, StandInValue | str):
        return COMPLETED
    names = set(map(library_name, ancestors(type_of(sequence))))
    if "IAsyncEnumerable" in names:
        return run_async(core.TASK, "the caller's await foreach", drain())
    if "IEnumerable" in names:
        with Enumerating(sequence) as items:
            list(islice(items, _ITEMS_ASKED_FOR))
    return COMPLETED
