"""`HttpContext` and its parts, as Kestrel has them."""

from movenext.frameworks.generic_host.scopes import PROVIDER
from movenext.frameworks.rules import record_broken, refusal, supposing
from movenext.frameworks.running import as_task
from movenext.library.standins.inventing import coerce
from movenext.library.standins.roles import STREAM, Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, current_request, disclose, record_misuse
from movenext.runtime.cancellation import CancellationSource
from movenext.runtime.tasks import Notice, Task
from movenext.runtime.timers import Timer
from movenext.runtime.waitable import current_world
from movenext.semantics.standins import is_task, words
from movenext.trace.subjects import Rule
from movenext.values.exceptions import OBJECT_DISPOSED, ExceptionObject, Thrown
from movenext.values.objects import Value

_SYNCHRONOUS = Rule(
    "blocking-in-async",
    "Kestrel refuses {what}, which would block on the network.",
    "{what} reads or writes the body synchronously, and AllowSynchronousIO is off by default.",
    "Await the asynchronous form of the call. Dispose a StreamWriter with await using.",
)
_TAKE_A_STREAM = words("Deserialize Serialize Load Save CopyTo WriteTo")


class Server:
    allows_synchronous_io = False


class Exchange:
    """One request and its response."""

    has_started: bool | None = False
    """None once the rest of the pipeline has run, until a guess settles whether that wrote a body."""
    is_buffered = False
    looks_at_the_status = False
    timeout: Timer | None = None

    def __init__(self) -> None:
        self.aborted = CancellationSource()

    def rest_has_run(self, task: Task) -> None:
        if task.status == "RanToCompletion":
            self.has_started, self.looks_at_the_status = self.has_started or None, False

    def settle_start(self) -> bool:
        """Guesses whether the response has started. Middleware that reads the status usually writes a missing body."""
        if self.has_started is None:
            claims = "the endpoint has written a body", "the endpoint has written no body"
            self.has_started = supposing("Response.HasStarted", *claims, by_default=not self.looks_at_the_status)
        return self.has_started


def exchange() -> Exchange:
    return current_request().state(Exchange)


class _OfTheRequest(Role):
    """An object that dies when the response is complete."""

    def act(self, use: Use) -> Value:
        request = use.holder.request or current_request()
        current_world().note(request, is_write=False)
        if request.has_ended and use.site.form != "new" and not use.calls("Dispose", "DisposeAsync"):
            name = use.name if use.is_own else use.holder.name
            disclose(name, "belongs to the request, and is disposed when that ends")
            record_misuse("disposed", name)
            raise Thrown(ExceptionObject(OBJECT_DISPOSED, ObjectName=name))
        return self.while_alive(use)

    def while_alive(self, use: Use) -> Value:
        result = use.proceed()
        if isinstance(result, StandInValue) and (role := _PARTS.get((self, use.name))) and not use.is_assignment:
            result.role, result.request = role, use.holder.request or current_request()
        return result


class _Context(_OfTheRequest):
    name = "http-context"
    types = "HttpContext"
    names = "[Hh]ttpContext"

    def while_alive(self, use: Use) -> Value:
        if use.name == "RequestAborted" and exchange().timeout:
            return exchange().aborted.token
        return super().while_alive(use)


class _Request(_OfTheRequest):
    name = "http-request"
    types = "HttpRequest"
    names = "Request"
    is_named_only_as_a_field = True


class _Response(_OfTheRequest):
    name = "http-response"
    types = "HttpResponse"
    names = "Response"
    is_named_only_as_a_field = True

    def while_alive(self, use: Use) -> Value:
        state = exchange()
        if use.name == "HasStarted":
            return coerce(state.settle_start(), use.type)
        if use.sets("Body"):
            state.is_buffered = True
        elif use.sets("StatusCode", "ContentType", "ContentLength") or use.calls("Redirect", "Clear", "OnStarting"):
            _refuse_if_started(f"{use.name} cannot be set because the response has already started.")
        elif use.calls("WriteAsync", "WriteAsJsonAsync", "SendFileAsync", "StartAsync") and not state.is_buffered:
            state.has_started = True
        elif use.name == "StatusCode":
            state.looks_at_the_status = True
        if use.calls("OnStarting", "OnCompleted"):
            return use.unknown()
        return use.proceed() if state.is_buffered and use.name == "Body" else super().while_alive(use)


class _Headers(Role):
    name = "http-headers"

    def act(self, use: Use) -> Value:
        if use.is_assignment or use.calls("Add", "Append", "Remove", "TryAdd", "Clear", "Delete"):
            _refuse_if_started("Headers are read-only, response has already started.")
        return use.proceed()


def _refuse_if_started(message: str) -> None:
    if exchange().settle_start():
        raise refusal(message)


class _Body(_OfTheRequest):
    """The body of a request or a response, or the reader or the writer around it."""

    name = STREAM.name
    operations = STREAM.operations

    def __init__(self, instead: str, refused: str) -> None:
        self._instead = instead
        self._refused = words(refused)

    def while_alive(self, use: Use) -> Value:
        if use.site.form == "call" and use.name in self._refused:
            self.refuse(use)
        sends = use.calls("FlushAsync") or (self is RESPONSE_BODY and use.calls("WriteAsync"))
        if sends and not exchange().is_buffered:
            exchange().has_started = True
        return use.proceed()

    def when_wrapped(self) -> Role:
        return _WRITER if self is RESPONSE_BODY else self

    def refuse(self, use: Use) -> None:
        if self._refused and not current_world().state(Server).allows_synchronous_io:
            record_broken(_SYNCHRONOUS, use.site.path.removeprefix("new "))
            remedy = f"Call {self._instead} or set AllowSynchronousIO to true instead."
            raise refusal(f"Synchronous operations are disallowed. {remedy}")


def check_arguments(use: Use) -> None:
    """Checks each body among the arguments, since the call may read or write it."""
    for argument in use.arguments if use.name in _TAKE_A_STREAM and not is_task(use.type) else ():
        if isinstance(argument, StandInValue) and isinstance(argument.role, _Body):
            argument.role.refuse(use)


class _Upload(_OfTheRequest):
    name = "upload"
    types = "IFormFile"

    def act(self, use: Use) -> Value:
        """Its name and its length are plain fields."""
        return super().act(use) if use.site.form == "call" else use.proceed()


class _Accessor(Role):
    name = "http-context-accessor"
    types = "IHttpContextAccessor"
    names = r"(?i:\w*contextAccessor)"

    def act(self, use: Use) -> Value:
        request = current_request()
        current_world().note(request, is_write=False)
        if use.name == "HttpContext" and request.has_ended:
            disclose(use.site.path, "is null once the request has ended")
            return None
        return use.proceed()


class _Next(Role):
    """The rest of the pipeline."""

    name = "next"
    types = "RequestDelegate"

    def act(self, use: Use) -> Value:
        result, state = use.proceed(), exchange()
        task = as_task(result)
        if isinstance(task, Task) and not state.is_buffered:
            task.add_first(Notice(lambda: state.rest_has_run(task)))
        return result


CONTEXT, NEXT, _REQUEST, _RESPONSE, _UPLOAD = _Context(), _Next(), _Request(), _Response(), _Upload()
REQUEST_BODY = _Body("ReadAsync", "Read ReadByte ReadLine ReadToEnd ReadExactly CopyTo Peek")
RESPONSE_BODY = _Body("WriteAsync", "Write WriteByte Flush")
_WRITER = _Body("WriteAsync", "Flush Dispose Close")
_PARTS: dict[tuple[Role, str], Role] = {
    (CONTEXT, "Request"): _REQUEST,
    (CONTEXT, "Response"): _RESPONSE,
    (CONTEXT, "RequestServices"): PROVIDER,
    (_UPLOAD, "OpenReadStream"): _Body("ReadAsync", ""),
    (_REQUEST, "Body"): REQUEST_BODY,
    (_RESPONSE, "Body"): RESPONSE_BODY,
    **dict.fromkeys([(_RESPONSE, "Headers"), (_RESPONSE, "Cookies")], _Headers()),
}
ROLES = (CONTEXT, NEXT, _REQUEST, _RESPONSE, _UPLOAD, _Accessor())
