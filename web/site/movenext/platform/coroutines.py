"""Coroutines on JavaScript Promise Integration: each is a WebAssembly stack, which waits on a promise of its own."""

from __future__ import annotations

from asyncio import Future
from collections.abc import Callable
from contextvars import Context
from typing import Any

import worker
from pyodide.ffi import can_run_sync, create_proxy, run_sync

from movenext.source.diagnostics import Diagnostic, SourceError

_NEEDS = (
    "Running code needs a browser with JavaScript Promise Integration, such as Chrome or Edge from version 137. "
    "This one shows the lowered code and the States diagram."
)


class _Gate(Future[None]):
    """Tells its one waiter at once. Going round the event loop would make a switch several times as slow."""

    def add_done_callback(self, callback: Callable[[_Gate], object], **_: object) -> None:
        self._waiter = callback

    def open(self) -> None:
        self.set_result(None)
        self._waiter(self)


class Coroutine:
    def __init__(self, run: Callable[[], Any] | None, parent: Coroutine | None = None) -> None:
        if run and not can_run_sync():
            raise SourceError(Diagnostic(_NEEDS, cause="usage"))
        self._run = run
        """Until it starts."""
        self._parent = run and (parent or _current)
        self._gate: _Gate | None = None
        self._result: Any = None
        self._error: BaseException | type[BaseException] | None = None

    def switch(self) -> Any:
        caller = _current
        if self is caller:
            return None
        self._resume()
        return caller._wait()

    def throw(self, error: type[BaseException]) -> Any:
        self._error = error
        return self.switch()

    def _resume(self) -> None:
        """It goes on as soon as the stack that is running has ended or begun to wait."""
        global _current
        _current = self
        if self._run:
            worker.startStack(_start_current)
        else:
            self._gate.open()

    def _wait(self) -> Any:
        self._gate = _Gate()
        run_sync(self._gate)
        result, error, self._result, self._error = self._result, self._error, None, None
        if error:
            raise error
        return result

    def _live(self) -> None:
        run, self._run = self._run, None
        result = error = None
        try:
            result = Context().run(run)
        except BaseException as raised:
            error = raised
        self._parent._result, self._parent._error = result, error
        self._parent._resume()


_current = Coroutine(None)
_start_current = create_proxy(lambda: _current._live())
