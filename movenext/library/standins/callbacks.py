"""When a stand-in calls the delegates that it is given."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import zip_longest

from movenext.library.collections.enumerables import Deferred
from movenext.library.standins.assumptions import DEFAULT_DURATION
from movenext.library.standins.inventing import as_task_of, coerce, invent
from movenext.library.standins.roles import CONTROL
from movenext.library.standins.values import ITEMS, StandInValue, disclose, injected
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.tasks import task_type
from movenext.runtime.timers import Io
from movenext.runtime.waitable import Callback, current_thread, current_world
from movenext.semantics import core
from movenext.semantics.hierarchy import invoke_method
from movenext.semantics.standins import StandInSite, is_task, result_type
from movenext.semantics.types import NamedType, Type, substitute, substitution_of
from movenext.values.exceptions import Catching, Thrown
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import Enumerating

UNCALLED = object()
"""What `call_back` gives when the call does nothing with its delegate that decides its result."""

_CALL_AT_ONCE = ("Execute", "GetOrCreate", "GetOrAdd", "Retry", "Measure", "Invoke", "Run", "Do", "With")
_ONLY_CONFIGURE = ("Add", "Use", "Configure", "Map", "Has", "Entity", "Handle", "WaitAndRetry", "On")
_NEVER_CALL = ("Setup", "Verify", "Returns", "Callback", "Remove", "Unsubscribe", "Map", "Enqueue")
_UNHAPPY_EVENTS = ("Error", "Fail", "Cancel", "Abort", "Disconnect", "Exception", "Timeout", "Clos", "Exit", "Unload")
_UI_EVENTS = ("Click", "Clicked", "Tapped", "Tick", "Load", "Loaded", "Shown", "Appearing")


def signature(callback: Delegate) -> tuple[list[tuple[str, Type]], Type]:
    invoke, types = invoke_method(callback.type), substitution_of(callback.type)
    assert invoke, "a delegate's type has an Invoke"
    return [(each.name, substitute(each.type, types)) for each in invoke.parameters], substitute(
        invoke.return_type, types
    )


def main_callback(arguments: list[Value]) -> Delegate | None:
    """The async one, or else the first: those after it usually handle errors."""
    delegates = [argument for argument in arguments if isinstance(argument, Delegate)]
    return max(delegates, key=lambda delegate: is_task(signature(delegate)[1]), default=None)


def invoke(callback: Delegate, given: Iterable[Value] = (), names: Iterable[str] = ()) -> Value:
    """Makes up the arguments that are not `given`."""
    parameters, given = signature(callback)[0], list(given)
    arguments = [coerce(value, type) for value, (_, type) in zip(given, parameters, strict=False)]
    for (own_name, type), name in list(zip_longest(parameters, names))[len(arguments) : len(parameters)]:
        arguments.append(injected(invent(type, name or own_name)))
    return callback.invoke(*arguments)


def call_back(site: StandInSite, type: Type, items: Value, callback: Delegate) -> Value:
    """`items` is the receiver, in case it is a collection."""
    name, returns = site.name, signature(callback)[1]
    if name == "Select" and isinstance(type, NamedType) and type.definition.name == "IEnumerable":
        disclose(site.path, f"goes through {ITEMS} items")
        return Deferred(returns, lambda: (invoke(callback, [item, index]) for index, item in enumerate(items)))
    if name in ("ForEach", "ForAll"):
        disclose(site.path, f"calls its Action for each of {ITEMS} items")
        with Enumerating(items) as each:
            for item in each:
                invoke(callback, [item])
        return invent(type, site.path)
    if name.startswith("Throws") or site.path.startswith("Record.Exception"):
        return _expect_exception(site, type, callback)
    if name.startswith(_NEVER_CALL) and site.answer is None:
        return UNCALLED
    if is_task(type) and (is_task(returns) or (returns != core.VOID and name.startswith(_CALL_AT_ONCE))):
        disclose(site.path, "calls its delegate once, and ends when that has")
        return as_task_of(run_async(task_type(result_type(returns) or core.UNKNOWN), site.path, _once(callback)), type)
    if name.startswith(_CALL_AT_ONCE) and not is_task(type):
        disclose(site.path, "calls its delegate once, before it returns")
        result = invoke(callback)
        return invent(type, site.path) if returns == core.VOID else coerce(result, type)
    if is_task(returns) or site.answer is not None or (returns == core.VOID and not name.startswith(_ONLY_CONFIGURE)):
        call_later(site.path, "calls its delegate", callback, is_on_ui=site.path.endswith("Command"))
    return UNCALLED


def _once(callback: Delegate) -> Routine:
    result, returns = invoke(callback), signature(callback)[1]
    if not is_task(returns):
        return result
    result = yield result
    return result if result_type(returns) else StandInValue(core.UNKNOWN, "the result")


def _expect_exception(site: StandInSite, type: Type, callback: Delegate) -> Value:
    def caught(exception: Value) -> Value:
        """No assertion fails, since what it tests is made up."""
        return exception or (invent(core.EXCEPTION, site.path) if site.name.startswith("Throws") else None)

    def awaiting() -> Routine:
        try:
            yield Capturing(coerce(invoke(callback), core.TASK))
        except Thrown as failure:
            return failure.exception
        return caught(None)

    disclose(site.path, "calls its delegate, and accepts any exception from it")
    if is_task(type):
        return as_task_of(run_async(task_type(core.UNKNOWN), site.path, awaiting()), type)
    with Catching() as catching:
        invoke(callback)
    return coerce(caught(catching.exception), type)


class _Subscriptions(dict[tuple[str, object], Io]):
    pass


def subscribe(site: StandInSite, event: Value, handler: Value) -> None:
    """An event is raised once, unless it tells of trouble or its handler is an entry point of its own."""
    name = site.path.rpartition(".")[2]
    is_trouble = site.answer is None and any(word in name for word in _UNHAPPY_EVENTS if name != "Exited")
    if not isinstance(handler, Delegate) or is_trouble:
        return
    pending = current_world().state(_Subscriptions)
    if site.name == "-=":
        if raising := pending.pop((site.path, handler.method), None):
            raising.stop()
        return
    is_on_ui = name.endswith(_UI_EVENTS) or (isinstance(event, StandInValue) and event.owner.role is CONTROL)
    if not (is_on_ui and site.is_named_handler):
        # The event-based async pattern reports back on the context that it was started on.
        is_on_ui |= name.endswith(("Completed", "ProgressChanged"))
        pending[site.path, handler.method] = call_later(site.path, "is raised", handler, is_on_ui)


def call_later(path: str, told: str, callback: Delegate, is_on_ui: bool, delay: int = DEFAULT_DURATION) -> Io:
    thread = current_thread()
    ui = thread.world.host.ui if is_on_ui else None
    disclose(path, f"{told} once, {delay} ms later, on {ui.name if ui else 'the pool'}")
    work = Callback(f"the callback of {path}", partial(invoke, callback), thread.capture_flow())
    deliver: Callable[[], object] = (
        partial(ui.enqueue, work, f"posted: {path} calls back on {ui.name}") if ui else work.run
    )
    io = Io(path, deliver)
    io.start(delay)
    return io
