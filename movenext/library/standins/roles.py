"""What kind of thing a stand-in is, going by its type's name, its own name and the members used."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from movenext.runtime.waitable import current_world
from movenext.semantics.standins import words
from movenext.values.objects import Value

if TYPE_CHECKING:
    from movenext.library.standins.operations import Operation
    from movenext.library.standins.uses import Use

_NOTHING = "(?!)"


class Role:
    """A kind of stand-in. The base class is one of which nothing is known, and a framework derives its own."""

    name = ""
    types = _NOTHING
    """Patterns for the whole name of its type, and where that is unknown for its own, without leading underscores."""
    names = _NOTHING
    members: frozenset[str] = frozenset()
    """Members whose use shows the role. `Text=` is an assignment."""
    operations: frozenset[str] = frozenset()
    """I/O that .NET itself does. With `Async` after the name it captures no context, and without it blocks."""
    parts = _NOTHING
    """A pattern for the members that inherit the role."""
    operation: type[Operation] | None = None
    """The class of its calls, if they do more than the usual `Operation`."""
    is_scoped = False
    """Whether a container makes one for each request."""
    is_named_only_as_a_field = False
    """Whether only a field's name shows the role: `response` may have it, but `error.Response` does not."""
    is_on_the_ui = False

    def act(self, use: Use) -> Value:
        return use.proceed()

    def translates(self, name: str, may_run: bool) -> bool:
        """Whether its call of that name takes an expression tree, and so never calls it.

        A lambda `may_run` if the source shows that it is meant to, as by starting or waiting for something.
        """
        return False

    def when_wrapped(self) -> Role | None:
        """The role of what is made around it, as a reader is around a stream."""
        return None

    def has_part(self, member: str) -> bool:
        return _is_part(self, member)

    def fits(self, type_name: str | None, name: str) -> bool:
        if type_name is None:
            return self.is_named(name)
        return re.fullmatch(self.types, type_name.rpartition(".")[2]) is not None

    def is_named(self, name: str) -> bool:
        return re.fullmatch(self.names, name.removeprefix("m_").lstrip("_")) is not None


@cache
def _is_part(role: Role, member: str) -> bool:
    return member not in role.operations and re.fullmatch(role.parts, member) is not None


class _Memory(Role):
    name = "memory"
    types = r"MemoryStream|InMemory\w*Stream|StringReader|StringWriter"

    def when_wrapped(self) -> Role:
        return self


class _Stream(Role):
    name = "stream"
    types = r"(?!I[A-Z])\w*(Stream|StreamReader|StreamWriter|Socket|TcpClient|TcpListener|UdpClient)"
    names = r"(?i:\w*(stream|socket)|reader|writer)|Open(Read|Write|Text)"
    operations = words("Read ReadLine ReadToEnd ReadExactly CopyTo Receive Accept AcceptTcpClient Connect")


class _Logger(Role):
    name = "logger"
    types = "I?Logger|ILog"
    names = r"(?i:\w*logger|log)|Debug|Trace"


PLAIN, MEMORY, STREAM, LOGGER = Role(), _Memory(), _Stream(), _Logger()


class Roles:
    """The roles that a run knows. The first that fits wins."""

    def __init__(self, of_frameworks: Iterable[Role] = ()) -> None:
        self._roles = (*of_frameworks, MEMORY, STREAM, LOGGER)
        self.find = cache(self._find)

    def _find(self, type_name: str | None, name: str = "", members: frozenset[str] = frozenset()) -> Role:
        for role in self._roles:
            if role.fits(type_name, name):
                return role
        return next((role for role in self._roles if role.members & members), PLAIN)


_OF_NO_FRAMEWORK = Roles()


class Environment:
    """What is around the paste. `frameworks.running.Runner` is one."""

    @property
    def roles(self) -> Roles:
        return _OF_NO_FRAMEWORK

    def act(self, use: Use) -> Value:
        """Acts out a use. Every use of a stand-in comes here."""
        return use.holder.role.act(use)


def environment() -> Environment:
    return current_world().state(Environment)


def role_of(type_name: str | None, name: str = "", members: frozenset[str] = frozenset()) -> Role:
    return environment().roles.find(type_name, name, members)


BLOCKING_CALLS = words(
    """ReadAllText ReadAllBytes ReadAllLines WriteAllText WriteAllBytes WriteAllLines AppendAllText DownloadString
    DownloadData DownloadFile UploadString UploadData UploadFile GetResponse ExecuteReader ExecuteNonQuery ExecuteScalar
    SaveChanges WaitForExit GetHostEntry GetHostAddresses"""
)
"""Methods that do blocking I/O, whatever they are called on."""
FRAMEWORK_CALLS = {f"{name}Async" for name in BLOCKING_CALLS} | words(
    """GetStringAsync GetByteArrayAsync GetStreamAsync GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync ReadAsAsync
    ReadAsStringAsync ReadAsByteArrayAsync ReadAsStreamAsync ReadFromJsonAsync DownloadStringTaskAsync ReadToEndAsync
    CopyToAsync FlushAsync ToListAsync FirstOrDefaultAsync SingleOrDefaultAsync"""
)
"""Methods that are .NET's own async I/O, whatever they are called on."""
SCHEDULERS = words(
    """JoinableTaskCollection AsyncLazy AsyncContextThread AsyncReaderWriterLock Observable
    ConcurrentExclusiveSchedulerPair ReaderWriterLock TaskEx Pipe"""
)
"""Types that decide where or when code runs. A stand-in for one would give a wrong verdict."""
SCHEDULING_CALLS = words(
    "AsParallel SwitchToMainThreadAsync RunSync RunWorkerAsync TakeFromAny TryTakeFromAny AddToAny TryAddToAny"
)
"""Members that decide where or when code runs."""
