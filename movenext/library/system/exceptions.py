"""The exception types: their constructors, their messages and what each one adds."""

from collections.abc import Callable

from movenext.library import catalog
from movenext.library.declaration import LibraryType, extend
from movenext.library.system.arguments import Checked, invalid
from movenext.library.system.guards import declare_guards
from movenext.semantics import core
from movenext.semantics.hierarchy import is_subtype, library_name, lineage
from movenext.semantics.types import NamedType, Type
from movenext.values import exceptions
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.exceptions import DEFAULT_MESSAGES, ExceptionObject, Thrown, define_exception
from movenext.values.objects import Value
from movenext.values.sequences import collect
from movenext.values.strand import LimitReached, current_strand, reserve
from movenext.values.text import to_text
from movenext.values.type_names import full_name

APPLICATION = define_exception("System.ApplicationException", core.EXCEPTION, "Error in the application.")
IO = define_exception("System.IO.IOException", exceptions.SYSTEM, "I/O error occurred.")
define_exception("System.IO.EndOfStreamException", IO, "Attempted to read past the end of the stream.")
KEY_NOT_FOUND = define_exception(
    "System.Collections.Generic.KeyNotFoundException",
    exceptions.SYSTEM,
    "The given key was not present in the dictionary.",
)
define_exception(
    "System.Runtime.CompilerServices.SwitchExpressionException",
    exceptions.INVALID_OPERATION,
    "Non-exhaustive switch expression failed to match its input.",
)
TARGET_INVOCATION = define_exception(
    "System.Reflection.TargetInvocationException",
    APPLICATION,
    "Exception has been thrown by the target of an invocation.",
)
for _name, _base, _message in (
    ("NotImplementedException", exceptions.SYSTEM, "The method or operation is not implemented."),
    ("UnauthorizedAccessException", exceptions.SYSTEM, "Attempted to perform an unauthorized operation."),
    ("OutOfMemoryException", exceptions.SYSTEM, "Insufficient memory to continue the execution of the program."),
    ("PlatformNotSupportedException", exceptions.NOT_SUPPORTED, "Operation is not supported on this platform."),
    ("IO.FileNotFoundException", IO, "Unable to find the specified file."),
    ("IO.DirectoryNotFoundException", IO, "Attempted to access a path that is not on the disk."),
    ("IO.InvalidDataException", exceptions.SYSTEM, "Found invalid data while decoding."),
    ("Net.Http.HttpRequestException", core.EXCEPTION, None),
    (
        "Diagnostics.UnreachableException",
        core.EXCEPTION,
        "The program executed an instruction that was thought to be unreachable.",
    ),
):
    define_exception(f"System.{_name}", _base, _message)

_MESSAGE, _INNER, _NAME = "string message", "Exception innerException", "string paramName"
_TOKEN = "CancellationToken token"
_USUAL_CONSTRUCTORS = ("", _MESSAGE, f"{_MESSAGE}, {_INNER}")
_CONSTRUCTORS = {
    "ArgumentException": (*_USUAL_CONSTRUCTORS, f"{_MESSAGE}, {_NAME}", f"{_MESSAGE}, {_NAME}, {_INNER}"),
    "ArgumentNullException": ("", _NAME, f"{_NAME}, {_MESSAGE}", f"{_MESSAGE}, {_INNER}"),
    "ArgumentOutOfRangeException": (
        *("", _NAME, f"{_NAME}, {_MESSAGE}", f"{_MESSAGE}, {_INNER}"),
        f"{_NAME}, object actualValue, {_MESSAGE}",
    ),
    "ObjectDisposedException": ("string objectName", f"string objectName, {_MESSAGE}", f"{_MESSAGE}, {_INNER}"),
    "OperationCanceledException": (
        *_USUAL_CONSTRUCTORS,
        *(_TOKEN, f"{_MESSAGE}, {_TOKEN}", f"{_MESSAGE}, {_INNER}, {_TOKEN}"),
    ),
    "TaskCanceledException": (*_USUAL_CONSTRUCTORS, "Task task", f"{_MESSAGE}, {_INNER}, {_TOKEN}"),
    "FileNotFoundException": (*_USUAL_CONSTRUCTORS, f"{_MESSAGE}, string fileName"),
    "SwitchExpressionException": (*_USUAL_CONSTRUCTORS, "object unmatchedValue"),
    "HttpRequestException": (*_USUAL_CONSTRUCTORS, f"{_MESSAGE}, {_INNER}, HttpStatusCode? statusCode"),
    "AggregateException": ("", _MESSAGE),
    "TargetInvocationException": (_INNER, f"{_MESSAGE}, {_INNER}"),
}
_DETAILS = {
    "Exception": ("string Source", "string HelpLink"),
    "ArgumentException": ("string ParamName",),
    "ArgumentOutOfRangeException": ("object ActualValue",),
    "ObjectDisposedException": ("string ObjectName",),
    "TaskCanceledException": ("Task Task",),
    "FileNotFoundException": ("string FileName",),
    "AbandonedMutexException": ("int MutexIndex", "Mutex Mutex"),
    "JsonException": ("string Path",),
    "HttpRequestException": ("HttpStatusCode? StatusCode",),
    "SwitchExpressionException": ("object UnmatchedValue",),
    "TypeInitializationException": ("string TypeName",),
}
_HRESULTS = {
    "System": 0x80131501,
    "Application": 0x80131600,
    "Argument": 0x80070057,
    "ArgumentNull": 0x80004003,
    "ArgumentOutOfRange": 0x80131502,
    "Arithmetic": 0x80070216,
    "ArrayTypeMismatch": 0x80131503,
    "DirectoryNotFound": 0x80070003,
    "DivideByZero": 0x80020012,
    "EndOfStream": 0x80070026,
    "FileNotFound": 0x80070002,
    "Format": 0x80131537,
    "IndexOutOfRange": 0x80131508,
    "InvalidCast": 0x80004002,
    "InvalidOperation": 0x80131509,
    "IO": 0x80131620,
    "KeyNotFound": 0x80131577,
    "NotImplemented": 0x80004001,
    "NotSupported": 0x80131515,
    "NullReference": 0x80004003,
    "ObjectDisposed": 0x80131622,
    "OperationCanceled": 0x8013153B,
    "OutOfMemory": 0x8007000E,
    "Overflow": 0x80131516,
    "PlatformNotSupported": 0x80131539,
    "SynchronizationLock": 0x80131518,
    "Timeout": 0x80131505,
    "TypeInitialization": 0x80131534,
    "UnauthorizedAccess": 0x80070005,
}


def _constructor(parameters: str) -> Callable[..., ExceptionObject]:
    def create(type: Type, *arguments: Value) -> ExceptionObject:
        names = [name.rstrip(",").replace("token", "cancellationToken") for name in parameters.split()[1::2]]
        details = {name[0].upper() + name[1:]: argument for name, argument in zip(names, arguments, strict=True)}
        return ExceptionObject(type, details.pop("Message", None), details.pop("InnerException", None), **details)

    return create


def declare_exception(type: NamedType) -> LibraryType:
    """Gives an exception type its constructors, and makes it known by name."""
    declared, name = extend(type), type.definition.name
    for parameters in _CONSTRUCTORS.get(name, _USUAL_CONSTRUCTORS):
        declared.member(f"{name}({parameters})")(_constructor(parameters))
    for detail in _DETAILS.get(name, ()):
        key = detail.split()[1]
        declared.member(f"{detail} {{ get; }}")(lambda error, key=key: error.details.get(key))
    return declared


_DECLARED = {type: declare_exception(type) for type in DEFAULT_MESSAGES if type.definition.signatures is None}
exception, aggregate = _DECLARED[core.EXCEPTION], _DECLARED[exceptions.AGGREGATE]
declare_guards(_DECLARED)


def message_of(error: ExceptionObject) -> str:
    """`Message`, which the user may have overridden."""
    return call(error, "get_Message") or ""


def _own_message(error: ExceptionObject) -> str:
    if error.message is not None:
        return error.message
    bases = (base for base in lineage(error.type) if isinstance(base, NamedType))
    default = next(DEFAULT_MESSAGES[base] for base in bases if base in DEFAULT_MESSAGES)
    return default or f"Exception of type '{full_name(error.type)}' was thrown."


@exception.member("virtual string Message { get; }")
def compose_message(error: ExceptionObject) -> str:
    message, details = _own_message(error), error.details
    if name := details.get("ParamName"):
        message += f" (Parameter '{name}')"
    if name := details.get("ObjectName"):
        message += f"\nObject name: '{name}'."
    for key, label in (("ActualValue", "Actual"), ("UnmatchedValue", "Unmatched")):
        if details.get(key) is not None:
            message += f"\n{label} value was {to_text(details[key])}."
    return message + "".join([f" ({_of_inner(message_of, inner)})" for inner in _inner_exceptions(error)])


def _of_inner(text_of: Callable[[ExceptionObject], str], inner: ExceptionObject) -> str:
    """Asks an inner exception, counting that as a call as on .NET, so that a very long chain meets the depth limit."""
    strand = current_strand()
    if len(strand.frames) >= strand.limits.call_depth:
        raise LimitReached("call_depth")
    strand.frames.append([strand.site])
    try:
        text = text_of(inner)
    finally:
        strand.frames.pop()
    reserve(len(text))
    return text


@exception.member("virtual string StackTrace { get; }")
def stack_trace(error: ExceptionObject) -> str | None:
    site = error.thrown_at
    return f"   at {site.function}:line {site.line}" if site else None


@exception.member("override string ToString()")
def describe(error: ExceptionObject) -> str:
    lines = [": ".join(filter(None, (full_name(error.type), message_of(error))))]
    if error.inner:
        lines += [f" ---> {_of_inner(to_text, error.inner)}", "   --- End of inner exception stack trace ---"]
    if trace := stack_trace(error):
        lines.append(trace)
    for index, inner in enumerate(_inner_exceptions(error)):
        if inner is not error.inner:
            lines.append(f" ---> (Inner Exception #{index}) {_of_inner(to_text, inner)}<---\n")
    return "\n".join(lines)


@exception.member("virtual Exception GetBaseException()")
def base_exception(error: ExceptionObject) -> ExceptionObject:
    stops_at_branches = is_subtype(error.type, exceptions.AGGREGATE)
    while error.inner and not (stops_at_branches and len(_inner_exceptions(error)) != 1):
        error = error.inner
    return error


@exception.member("virtual IDictionary Data { get; }")
def data(error: ExceptionObject) -> Value:
    from movenext.library.collections.hashtable import new_hashtable

    return error.details.get("Data") or error.details.setdefault("Data", new_hashtable())


@exception.member("int HResult { get; }")
def error_code(error: ExceptionObject) -> int:
    names = ((library_name(base) or "").removesuffix("Exception") for base in lineage(error.type))
    usual = next((_HRESULTS[name] for name in names if name in _HRESULTS), 0x80131500)
    return int(error.details.get("HResult", usual - 2**32))


exception.member("int HResult { set; }")(lambda error, code: error.details.update(HResult=code))
exception.member("Exception InnerException { get; }")(lambda error: error.inner)
for _name in ("Source", "HelpLink"):
    exception.member(f"string {_name} {{ set; }}")(lambda error, text, key=_name: error.details.update({key: text}))
_DECLARED[exceptions.OPERATION_CANCELED].member("CancellationToken CancellationToken { get; }")(
    lambda error: error.details.get("CancellationToken") or default_of(catalog.definition("CancellationToken").type)
)


def _inner_exceptions(error: ExceptionObject) -> list[ExceptionObject]:
    inner: list[ExceptionObject] = error.details.get("InnerExceptions", [])
    return inner


def _aggregate_of(type: Type, message: str | None, inner: list[ExceptionObject]) -> ExceptionObject:
    if None in inner:
        raise invalid("An element of innerExceptions was null.")
    return ExceptionObject(type, message, inner[0] if inner else None, InnerExceptions=inner)


for _inner in ("params Exception[] innerExceptions", "IEnumerable<Exception> innerExceptions"):
    Checked(aggregate)(f"AggregateException({_inner})")(lambda type, inner: _aggregate_of(type, None, collect(inner)))
    Checked(aggregate)(f"AggregateException(string? message, {_inner})")(
        lambda type, message, inner: _aggregate_of(type, message, collect(inner))
    )


@aggregate.member("ReadOnlyCollection<Exception> InnerExceptions { get; }")
def inner_exceptions(error: ExceptionObject) -> Value:
    from movenext.library.collections.lists import list_of, read_only_view

    return read_only_view(list_of(core.EXCEPTION, _inner_exceptions(error)))


@aggregate.member("AggregateException Flatten()")
def flatten(error: ExceptionObject) -> ExceptionObject:
    branches, leaves = [error], list[ExceptionObject]()
    for branch in branches:
        for inner in _inner_exceptions(branch):
            (branches if is_subtype(inner.type, exceptions.AGGREGATE) else leaves).append(inner)
    return _aggregate_of(exceptions.AGGREGATE, _own_message(error), leaves)


@Checked(aggregate)("void Handle(Func<Exception, bool> predicate)")
def handle(error: ExceptionObject, predicate: Value) -> None:
    if unhandled := [inner for inner in _inner_exceptions(error) if not predicate.invoke(inner)]:
        raise Thrown(_aggregate_of(exceptions.AGGREGATE, message_of(error), unhandled))
