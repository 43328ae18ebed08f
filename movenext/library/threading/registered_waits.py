"""`ThreadPool.RegisterWaitForSingleObject`: a wait on a handle that holds no thread."""

from functools import partial

from movenext.library.declaration import declare, declare_delegate
from movenext.library.system.arguments import require
from movenext.library.threading.handles import Event, Handle, Mutex
from movenext.library.threading.timeouts import Timeout, milliseconds
from movenext.runtime.clock import Alarm
from movenext.runtime.flow import ExecutionContext
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import Callback, current_thread, current_world, note_resources
from movenext.values.objects import Delegate, Object, Value
from movenext.values.strand import NotModeled

declare_delegate(THREADING, "WaitOrTimerCallback", "void", "object state, bool timedOut")
registered = declare(THREADING, "sealed class RegisteredWaitHandle")


class RegisteredWait(Object):
    type = registered.type
    _alarm: Alarm | None = None
    _unfinished_callbacks = 0
    _is_unregistered = False
    _on_finished: Event | None = None

    def __init__(
        self,
        flow: ExecutionContext | None,
        handle: Handle,
        callback: Delegate,
        state: Value,
        timeout: Timeout,
        is_once: bool,
    ) -> None:
        require(handle, "waitObject")
        require(callback, "callBack")
        if isinstance(handle, Mutex):
            raise NotModeled("a registered wait on a Mutex")
        self._flow = flow
        self._handle = handle
        self._callback = partial(callback.invoke, state)
        self._timeout = milliseconds(timeout)
        self._is_once = is_once
        self._place = handle.use().site
        self._start()
        self._serve()

    def _start(self) -> None:
        self._handle.waits[self._serve] = None
        if self._timeout >= 0:
            self._alarm = current_world().clock.set(
                max(1, self._timeout),
                partial(self._fire, True),
                "timer" if self._is_once else "periodic",
                lambda: "the registered wait timed out",
            )

    def _stop(self) -> None:
        note_resources([self._handle])
        self._handle.waits.pop(self._serve, None)
        if self._alarm:
            current_world().clock.cancel(self._alarm)

    def _serve(self) -> None:
        handle, thread = self._handle, current_thread()
        while self._serve in handle.waits and handle.admits(thread):
            handle.admit(thread)
            if not self._is_once and isinstance(handle, Event) and handle.is_set:
                raise NotModeled("a registered wait that repeats without end, because its event stays set")
            self._fire(False)

    def _fire(self, is_timeout: bool) -> None:
        self._stop()
        if not self._is_once:
            self._start()
        self._unfinished_callbacks += 1
        work = Callback("the callback of a registered wait", partial(self._run, is_timeout), self._flow)
        work.place = self._place
        reason = "its wait timed out" if is_timeout else "its handle was signaled"
        current_world().pool.enqueue(work, f"queued: {reason}", "priority")

    def _run(self, is_timeout: bool) -> None:
        self._callback(is_timeout)
        note_resources([self._handle])
        self._unfinished_callbacks -= 1
        self._signal_if_finished()

    def _signal_if_finished(self) -> None:
        if self._on_finished and not self._unfinished_callbacks:
            self._on_finished.set()

    def unregister(self, on_finished: Handle | None) -> bool:
        self._handle.look()
        if self._is_unregistered:
            return False
        self._stop()
        self._is_unregistered = True
        self._on_finished = on_finished if isinstance(on_finished, Event) else None
        self._signal_if_finished()
        return True


registered.member("bool Unregister(WaitHandle waitObject)")(RegisteredWait.unregister)
