"""C# exceptions: the exception object, how it unwinds Python's stack, and catching one in library code."""

from types import TracebackType
from typing import Self

from movenext.semantics import core
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import NamedType, Type
from movenext.values.objects import Object, Value
from movenext.values.strand import Site, current_strand

DEFAULT_MESSAGES: dict[NamedType, str | None] = {core.EXCEPTION: None}
"""The library's exception types, each with the message that it has when given none."""


def define_exception(full_name: str, base: NamedType, message: str | None = None) -> NamedType:
    namespace, _, name = full_name.rpartition(".")
    type = TypeDefinition(name, "class", "library", namespace=namespace, supertypes=(base,)).type
    DEFAULT_MESSAGES[type] = message
    return type


SYSTEM = define_exception("System.SystemException", core.EXCEPTION, "System error.")
AGGREGATE = define_exception("System.AggregateException", core.EXCEPTION, "One or more errors occurred.")
ARGUMENT = define_exception("System.ArgumentException", SYSTEM, "Value does not fall within the expected range.")
ARGUMENT_NULL = define_exception("System.ArgumentNullException", ARGUMENT, "Value cannot be null.")
ARGUMENT_OUT_OF_RANGE = define_exception(
    "System.ArgumentOutOfRangeException", ARGUMENT, "Specified argument was out of the range of valid values."
)
ARITHMETIC = define_exception(
    "System.ArithmeticException", SYSTEM, "Overflow or underflow in the arithmetic operation."
)
ARRAY_TYPE_MISMATCH = define_exception(
    "System.ArrayTypeMismatchException", SYSTEM, "Attempted to access an element as a type incompatible with the array."
)
DIVIDE_BY_ZERO = define_exception("System.DivideByZeroException", ARITHMETIC, "Attempted to divide by zero.")
OVERFLOW = define_exception("System.OverflowException", ARITHMETIC, "Arithmetic operation resulted in an overflow.")
FORMAT = define_exception("System.FormatException", SYSTEM, "One of the identified items was in an invalid format.")
INDEX_OUT_OF_RANGE = define_exception(
    "System.IndexOutOfRangeException", SYSTEM, "Index was outside the bounds of the array."
)
INVALID_CAST = define_exception("System.InvalidCastException", SYSTEM, "Specified cast is not valid.")
INVALID_OPERATION = define_exception(
    "System.InvalidOperationException", SYSTEM, "Operation is not valid due to the current state of the object."
)
NOT_SUPPORTED = define_exception("System.NotSupportedException", SYSTEM, "Specified method is not supported.")
NULL_REFERENCE = define_exception(
    "System.NullReferenceException", SYSTEM, "Object reference not set to an instance of an object."
)
OBJECT_DISPOSED = define_exception(
    "System.ObjectDisposedException", INVALID_OPERATION, "Cannot access a disposed object."
)
OPERATION_CANCELED = define_exception("System.OperationCanceledException", SYSTEM, "The operation was canceled.")
TASK_CANCELED = define_exception(
    "System.Threading.Tasks.TaskCanceledException", OPERATION_CANCELED, "A task was canceled."
)
SCHEDULER_FAILURE = define_exception(
    "System.Threading.Tasks.TaskSchedulerException", core.EXCEPTION, "An exception was thrown by a TaskScheduler."
)
THREAD_INTERRUPTED = define_exception(
    "System.Threading.ThreadInterruptedException", SYSTEM, "Thread was interrupted from a waiting state."
)
TIMEOUT = define_exception("System.TimeoutException", SYSTEM, "The operation has timed out.")
TYPE_INITIALIZATION = define_exception("System.TypeInitializationException", SYSTEM)
SEMAPHORE_FULL = define_exception(
    "System.Threading.SemaphoreFullException",
    SYSTEM,
    "Adding the specified count to the semaphore would cause it to exceed its maximum count.",
)
SYNCHRONIZATION_LOCK = define_exception(
    "System.Threading.SynchronizationLockException",
    SYSTEM,
    "Object synchronization method was called from an unsynchronized block of code.",
)


class ExceptionObject(Object):
    """A C# exception.

    `details` holds what only some types have, by property name: `ParamName`, `InnerExceptions` (a Python list),
    `CancellationToken`, `ObjectName`. The library composes `Message` from `message` and these.
    """

    def __init__(
        self, type: Type, message: str | None = None, inner: "ExceptionObject | None" = None, **details: Value
    ) -> None:
        self.type = type
        self.message = message
        self.inner = inner
        self.details = details
        self.thrown_at: Site | None = None


class Thrown(Exception):
    """A C# exception in flight."""

    def __init__(self, exception: ExceptionObject) -> None:
        self.exception = exception
        self.handler: object = None
        """The handler that will catch it, once the interpreter has searched for one."""
        if exception.thrown_at is None:
            exception.thrown_at = getattr(current_strand(None), "site", None)


def thrown(type: Type, message: str | None = None, inner: ExceptionObject | None = None, **details: Value) -> Thrown:
    return Thrown(ExceptionObject(type, message, inner, **details))


class Catching:
    """`catch (Exception)` for library code. It joins the thread's handlers, so that outer filters do not run early."""

    exception: ExceptionObject | None = None

    def __enter__(self) -> Self:
        self._handlers = current_strand().handlers
        self._handlers.append(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        self._handlers.pop()
        if isinstance(error, Thrown):
            self.exception = error.exception
        return self.exception is not None
