"""Controls, dispatchers and Blazor components: what may run only on the UI, and how code gets there."""

from functools import partial

from movenext.library.standins.callbacks import invoke, signature
from movenext.library.standins.inventing import as_task_of, coerce, invent
from movenext.library.standins.roles import CONTROL, DISPATCHER
from movenext.library.standins.values import StandInValue, disclose, record_misuse
from movenext.runtime.operations import unwrap
from movenext.runtime.tasks import task_type
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.standins import StandInSite, is_task, result_type, words
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Array, Delegate, Value

_POSTS = frozenset({"BeginInvoke", "BeginInvokeOnMainThread", "RunOnUiThread", "TryEnqueue", "Dispatch", "Post"})
"""An exception in the callback of one of these is unhandled."""
_POSTS_WITH_A_TASK = frozenset({"InvokeAsync", "RunAsync", "InvokeOnMainThreadAsync", "DispatchAsync", "EnqueueAsync"})
_HAS_ACCESS = {
    "InvokeRequired": False,
    "IsDispatchRequired": False,
    "CheckAccess": True,
    "HasThreadAccess": True,
    "IsMainThread": True,
}
"""What each gives on the UI thread."""
_SAFE_ON_ANY_THREAD = frozenset({"Dispatcher", "DispatcherQueue", "IsDisposed", "IsHandleCreated", "Disposing", "Tag"})
_OWN_MEMBERS = words(
    "Text Title Enabled IsEnabled Visible Visibility Cursor DataContext BackColor Close Show Hide Refresh"
)
"""What a form or a window uses on itself. Its other undeclared names may be any field."""


def access_query(name: str) -> bool | None:
    """The answer, if `name` asks whether this is the UI thread."""
    return current_world().host.has_ui_access() == _HAS_ACCESS[name] if name in _HAS_ACCESS else None


def check_thread(site: StandInSite, receiver: StandInValue) -> None:
    host = current_world().host
    is_own = site.path == site.name
    is_loose_this = is_own and receiver.is_shadow and receiver.type == core.UNKNOWN
    if site.name == "StateHasChanged" and site.form == "call" and host.name == "blazor":
        what, message = site.name, "The current thread is not associated with the Dispatcher."
    elif host.name == "ui" and (receiver.role is CONTROL or is_loose_this) and site.name not in _SAFE_ON_ANY_THREAD:
        if receiver.owner is receiver and (is_own or receiver.is_shadow) and site.name not in _OWN_MEMBERS:
            return
        what = receiver.owner.name
        message = (
            f"Cross-thread operation not valid: '{what}' accessed from a thread other than the one it was created on."
        )
        disclose(what, "is a control, which only the UI thread may use", receiver)
    else:
        return
    if not host.has_ui_access():
        record_misuse("cross-thread", site.path)
        raise thrown(INVALID_OPERATION, message)


def is_marshaling(site: StandInSite, receiver: StandInValue) -> bool:
    if site.name not in ("Invoke", *_POSTS, *_POSTS_WITH_A_TASK):
        return False
    if receiver.role in (CONTROL, DISPATCHER):
        return True
    return site.name in ("Invoke", "BeginInvoke") or (site.path == site.name and site.name not in ("RunAsync", "Post"))


def marshal(site: StandInSite, type: Type, callback: Delegate, arguments: list[Value]) -> Value:
    host, returns = current_world().host, signature(callback)[1]
    rest = arguments[arguments.index(callback) + 1 :]
    action = partial(invoke, callback, rest[0].items if len(rest) == 1 and isinstance(rest[0], Array) else rest)
    if site.name == "Invoke":
        disclose(site.path, "runs its delegate on the UI, and waits for it")
        result = host.invoke(action, site.path)
        return invent(type, site.path) if returns == core.VOID else coerce(result, type)
    disclose(site.path, "posts its delegate to the UI")
    outer = task_type(None if returns == core.VOID else returns)
    task = host.begin_invoke(outer, action, site.path, is_fatal=site.name in _POSTS)
    if is_task(returns) and not (site.name == "InvokeAsync" and "Dispatcher" in site.path):
        task = unwrap(task_type(result_type(returns)), task, site.path)
    return as_task_of(task, type) if is_task(type) else invent(type, site.path)
