"""A connection, which keeps its place in the pool while it is open, and runs one command at a time."""

from collections.abc import Callable

from movenext.frameworks.adonet.pool import ConnectionPool, PooledOperation
from movenext.frameworks.rules import failure, record_broken, supposing
from movenext.library.standins.assumptions import Cost
from movenext.library.standins.guessing import Hints
from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue
from movenext.runtime.tasks import Task
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.standins import words
from movenext.semantics.types import Type
from movenext.trace.subjects import Rule
from movenext.values.objects import Value

_SECOND_COMMAND = Rule(
    "concurrent-dbcontext",
    "the connection is still busy with another command.",
    "{what} starts while the same connection has a command pending or a reader open, and it runs one at a time.",
    "Finish each command, and dispose its reader, before the next starts. Or give each a connection of its own.",
)
_OPEN_READER = "There is already an open DataReader associated with this Connection which must be closed first."
_SETTING = "the connection has MultipleActiveResultSets"
_CLOSES = ("Close", "CloseAsync", "Dispose", "DisposeAsync")


class _Connection:
    is_open = False
    is_busy = False
    allows_several: bool | None = None
    """Whether it has multiple active result sets, once that is known or guessed."""
    reader: StandInValue | None = None

    def close(self) -> None:
        if self.is_open:
            self.is_open, self.reader = False, None
            current_world().state(ConnectionPool).give_back()


class _Command(PooledOperation):
    @property
    def _connection(self) -> _Connection:
        return self._receiver.owner.state(_Connection)

    @property
    def _is_sqlite(self) -> bool:
        type = self._receiver.owner.type
        names = current_world().state(Hints).imported if type == core.UNKNOWN else [display(type)]
        return any("sqlite" in name.lower() for name in names)

    def _synchronous_cost(self) -> Cost:
        """The cost of a blocking call.

        SQLite works on the caller's thread even in async methods, so nothing is awaited.
        """
        return "cpu" if self._is_roles_own and self._is_sqlite else super()._synchronous_cost()

    def _enter(self) -> None:
        super()._enter()
        if not self._is_roles_own:
            return
        connection, owner = self._connection, self._receiver.owner
        current_thread().touch(owner)
        if (connection.is_busy or connection.reader is not None) and not self._is_sqlite:
            if connection.allows_several is None:
                connection.allows_several = supposing(owner.name, f"{_SETTING} on", f"{_SETTING} off", by_default=False)
            if not connection.allows_several:
                record_broken(_SECOND_COMMAND, self._path)
                self._throw(failure("InvalidOperationException", _OPEN_READER))
        connection.is_busy = True

    def _leave(self) -> None:
        if self._is_roles_own:
            current_world().note(self._receiver.owner)
            self._connection.is_busy = False

    def _finish(self, produce: Callable[[], Value]) -> Value:
        result = super()._finish(produce)
        if isinstance(result, StandInValue) and self._name.startswith("ExecuteReader"):
            closes = any(isinstance(each, StandInValue) and "CloseConnection" in each.name for each in self._arguments)
            result.role, self._connection.reader = _Reader(self._connection, closes), result
        return result

    def _start_io(self, type: Type, begin: Callable[[], Task]) -> Task:
        if self._connection.is_open:
            return begin()
        return super()._start_io(type, begin)

    def _block(self, wait: Callable[[], None]) -> None:
        wait() if self._connection.is_open else super()._block(wait)

    def _give_back(self) -> None:
        if self._name.startswith("Open"):
            self._connection.is_open = True
        else:
            super()._give_back()


class _Reader(Role):
    name = "reader"

    def __init__(self, connection: _Connection, closes_it: bool) -> None:
        self._connection = connection
        self._closes_it = closes_it

    def act(self, use: Use) -> Value:
        if use.calls(*_CLOSES):
            self._connection.reader = None
            if self._closes_it:
                self._connection.close()
        return use.proceed()


class _Sql(Role):
    name = "connection"
    types = r"\w*(Sql|Sqlite|SQLite|Npgsql|Oracle|Db)(Connection|Command)"
    names = "conn|con|cnn|connection|cmd|sqlConnection|sqlCommand|CreateCommand"
    operations = words(
        """Open Execute ExecuteReader ExecuteNonQuery ExecuteScalar Query QueryFirst QueryFirstOrDefault QuerySingle
        QuerySingleOrDefault QueryMultiple"""
    )
    parts = "CreateCommand"
    operation = _Command
    is_scoped = True

    def act(self, use: Use) -> Value:
        holder = use.holder
        for argument in use.arguments if use.site.form == "new" or use.sets("Connection") else ():
            if isinstance(argument, StandInValue) and argument.role is self:
                holder.owner = argument.owner
            elif isinstance(argument, str):
                setting = argument.lower().replace(" ", "")
                holder.state(_Connection).allows_several = "multipleactiveresultsets=true" in setting
        if use.calls(*_CLOSES):
            # A command takes its reader with it only in some providers, so to take it for closed is the safe side.
            holder.owner.state(_Connection).reader = None
            holder.state(_Connection).close()
        return use.proceed()


SQL = _Sql()
