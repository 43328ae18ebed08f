"""The bounded pool of connections behind every database stand-in."""

from collections import deque
from collections.abc import Callable

from movenext.library.standins.assumptions import Assumptions
from movenext.library.standins.operations import Operation
from movenext.library.standins.values import disclose
from movenext.runtime.routines import Routine, run_async
from movenext.runtime.tasks import RUN_CONTINUATIONS_ASYNCHRONOUSLY, Notice, Task
from movenext.runtime.timers import Timer
from movenext.runtime.waitable import Resource, current_world
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, ExceptionObject

NAME = "the connection pool"

_TIMEOUT = 15_000
_TIMED_OUT = "Timeout expired. The timeout period elapsed prior to obtaining a connection from the pool."


def behaviour(size: int) -> str:
    return f"holds {size} connections, and a wait for one fails after {_TIMEOUT // 1000} s"


class ConnectionPool:
    """A bounded pool of connections. It appears in the trace only when somebody has to wait."""

    def __init__(self) -> None:
        self._size = self._free = current_world().state(Assumptions).connections
        self._waiting: deque[Task] = deque()
        self._resource = Resource("semaphore", NAME)

    def take(self) -> Task | None:
        """Takes a connection. Returns the task to wait for if none is free."""
        self._note_use()
        if self._free:
            self._free -= 1
            return None
        disclose("The connection pool", behaviour(self._size))
        timeout = Timer(
            "the connection timeout", lambda: turn.set_exceptions([ExceptionObject(INVALID_OPERATION, _TIMED_OUT)])
        )
        turn = Task(core.TASK, "library", "a free connection", (self._resource, timeout))
        turn.options |= RUN_CONTINUATIONS_ASYNCHRONOUSLY
        turn.add(Notice(timeout.stop))
        timeout.start(_TIMEOUT)
        self._waiting.append(turn)
        return turn

    def _note_use(self) -> None:
        """Notes a use of the pool. While connections are plentiful it is a read, since their order does not matter."""
        current_world().note(self, is_write=self._free <= 1)

    def give_back(self) -> None:
        self._note_use()
        while self._waiting:
            if self._waiting.popleft().set_result():
                return
        self._free += 1


class PooledOperation(Operation):
    """An operation that holds a connection for as long as it lasts."""

    def _start_io(self, type: Type, begin: Callable[[], Task]) -> Task:
        def begin_and_give_back() -> Task:
            io = begin()
            io.add_first(Notice(self._give_back))
            return io

        def after(turn: Task) -> Routine:
            yield turn
            return (yield begin_and_give_back())

        if not self._is_roles_own:
            return begin()
        turn = current_world().state(ConnectionPool).take()
        return run_async(type, self._path, after(turn)) if turn else begin_and_give_back()

    def _block(self, wait: Callable[[], None]) -> None:
        if self._is_roles_own and (turn := current_world().state(ConnectionPool).take()):
            turn.get_result("a wait for a connection")
        wait()
        if self._is_roles_own:
            self._give_back()

    def _give_back(self) -> None:
        current_world().state(ConnectionPool).give_back()
