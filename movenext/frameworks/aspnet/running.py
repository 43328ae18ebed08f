"""A request in classic ASP.NET. It has a context of its own, which dies with it."""

from movenext.frameworks.rules import failure, record_broken, refusal
from movenext.frameworks.running import Runner
from movenext.frameworks.signatures import is_action, undeclared_bases, undeclared_results
from movenext.library.standins.uses import Use
from movenext.library.standins.values import disclose
from movenext.runtime.calls import AsyncCall
from movenext.runtime.contexts import SerialContext
from movenext.runtime.hosts import Host, Reply, Request
from movenext.runtime.types import SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.waitable import Waitable, Work, current_thread
from movenext.runtime.world import World
from movenext.semantics.standins import is_task
from movenext.semantics.symbols import Method
from movenext.trace.subjects import Rule
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Value

_CONTEXT_TYPE = subclass(SYNCHRONIZATION_CONTEXT, "AspNetSynchronizationContext")
_OUTLIVING = "To answer first, hand the work to HostingEnvironment.QueueBackgroundWorkItem."
_LOST = Rule(
    "disposed-before-completion",
    "the rest of {what} never runs, because the request has ended.",
    "This await captured the request's context. Entering that fails once the request has ended, before the method "
    "resumes, so not even its own catch sees anything.",
    f"Await the task. {_OUTLIVING}",
)
_NOT_ALLOWED = Rule(
    "async-void",
    "{what} is async void, and classic ASP.NET lets none start here.",
    "A synchronous MVC action or handler may start no asynchronous operation, so the call of {what} throws before its "
    "first statement runs.",
    f"Return a Task from it, and await that in an async action. {_OUTLIVING}",
)
_STILL_PENDING = "An asynchronous module or handler completed while an asynchronous operation was still pending."


class _RequestContext(SerialContext):
    has_ended = False
    is_answered = False
    allows_async_void = True
    waits_for_async_void = True

    def __init__(self) -> None:
        super().__init__(_CONTEXT_TYPE, "the request context")
        self.operations: dict[Waitable, None] = {}

    def post(self, work: Work, reason: str) -> None:
        current_thread().touch(self)
        if self.has_ended and isinstance(work, AsyncCall):
            record_broken(_LOST, work.name, work.place)
        else:
            super().post(work, reason)

    def operation_started(self, operation: Waitable) -> None:
        if not self.allows_async_void and isinstance(operation, AsyncCall):
            record_broken(_NOT_ALLOWED, operation.name)
            raise refusal("An asynchronous operation cannot be started at this time.")
        self.operations[operation] = None

    def operation_completed(self, operation: Waitable) -> None:
        self.operations.pop(operation, None)
        self.has_ended = self.is_answered and not self.operations

    def answer(self, result: Value, exception: ExceptionObject | None) -> ExceptionObject | None:
        """The request's exception, if any. A page waits for its async void handlers, but an action fails on them."""
        current_thread().world.note(self)
        self.is_answered, self.has_ended = True, not self.operations
        pending = next((each for each in self.operations if isinstance(each, AsyncCall)), None)
        if pending and not self.waits_for_async_void and not exception:
            return failure("InvalidOperationException", _STILL_PENDING, pending.place)
        return exception


class _RequestHost(Host):
    """A host with a context for each request, and the pool of .NET Framework."""

    name = "aspnet"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        world.pool.injection.compensates = False

    def _dispatch(self, request: Request) -> None:
        _RequestContext().enqueue(request, "posted: a request runs in its own context")


def _is_called_synchronously(entry: Method) -> bool:
    """Whether async void is refused. System.Web allows it only while an asynchronous handler begins, as in Web API."""
    bases = undeclared_bases(entry)
    is_of_mvc = is_action(entry) and ("Controller" in bases or "ActionResult" in undeclared_results(entry))
    return not is_task(entry.return_type) and (is_of_mvc or "IHttpHandler" in bases)


class AspNetRunner(Runner):
    host = _RequestHost
    _is_outside_the_pipeline = False

    def begin(self, entry: Method | None) -> None:
        super().begin(entry)
        thread = current_thread()
        if entry and entry.name in ("Application_Start", "Application_End"):
            # `HttpApplication.ProcessSpecialRequest` sets `HttpContext.Current`, but installs no context.
            disclose(entry.name, "is called with no SynchronizationContext, unlike a request")
            thread.context, self._is_outside_the_pipeline = None, True
        elif entry and isinstance(thread.context, _RequestContext):
            thread.context.waits_for_async_void = not (is_action(entry) or "IHttpHandler" in undeclared_bases(entry))
            thread.context.allows_async_void = not _is_called_synchronously(entry)

    def respond(self, result: Value) -> Value:
        context, result = current_thread().context, super().respond(result)
        return Reply(result, context.answer) if isinstance(context, _RequestContext) else result

    def act(self, use: Use) -> Value:
        if use.is_assignment or not use.site.path.endswith("HttpContext.Current"):
            return super().act(use)
        disclose(use.site.path, "is null outside the request context of classic ASP.NET")
        is_there = self._is_outside_the_pipeline or isinstance(current_thread().context, _RequestContext)
        return use.proceed() if is_there else None
