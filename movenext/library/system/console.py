"""`Console`. Its two streams are the run's."""

from collections.abc import Callable

from movenext.library.declaration import LibraryType, declare, declare_enum
from movenext.library.system.arguments import Checked
from movenext.library.system.closable import Closable
from movenext.library.system.strings import declare_formatting, text_of
from movenext.runtime import current_world
from movenext.runtime.tasks import COMPLETED, Task
from movenext.runtime.types import VALUE_TASK
from movenext.runtime.valuetasks import ValueTask
from movenext.semantics.types import Type
from movenext.values.numbers import EnumValue
from movenext.values.objects import Object, Value
from movenext.values.strand import NotModeled
from movenext.values.text import to_text

_COLORS = (
    "Black DarkBlue DarkGreen DarkCyan DarkRed DarkMagenta DarkYellow Gray DarkGray Blue Green Cyan Red Magenta Yellow "
    "White"
)
PRINTED_TYPES = ("string", "object", "bool", "char", "int", "long", "double", "float", "decimal", "uint", "ulong")

console = declare("System", "static class Console")
text_writer = declare("System.IO", "abstract class TextWriter : IDisposable, IAsyncDisposable")
_COLOR = declare_enum("System", "ConsoleColor", flags=False, **{name: n for n, name in enumerate(_COLORS.split())})


class Writer(Closable):
    refusal = "Cannot write to a closed TextWriter."

    def __init__(self, type: Type, write: Callable[[str], object]) -> None:
        self.type = type
        self.write = write

    def flush(self) -> None:
        pass


def _declare_writing(owner: LibraryType, prefix: str, write: Callable[..., object]) -> None:
    """`write` takes the receiver, if there is one, and then the text."""
    owner.member(f"{prefix}void WriteLine()")(lambda *receiver: write(*receiver, "\n"))
    for name, ending in (("Write", ""), ("WriteLine", "\n")):

        def finish(*given: Value, ending: str = ending) -> None:
            write(*given[:-1], to_text(given[-1], "") + ending)

        owner.member(*(f"{prefix}void {name}({type} value)" for type in PRINTED_TYPES))(finish)
        owner.member(f"{prefix}void {name}(char[] buffer)")(
            lambda *given, finish=finish: finish(*given[:-1], text_of(given[-1]))
        )
        declare_formatting(Checked(owner), f"{prefix}void {name}(", finish)


def _write(text: str) -> None:
    current_world().write(text)


def _write_to(writer: Object, text: str) -> Task:
    """Each modeled writer writes at once, even when asked to do it asynchronously."""
    if not isinstance(writer, Writer):
        raise NotModeled("a class derived from TextWriter")
    writer.check_open()
    writer.write(text)
    return COMPLETED


def _flush(writer: Object) -> Task:
    if isinstance(writer, Writer):
        writer.flush()
    return COMPLETED


def _close(writer: Object) -> ValueTask:
    if isinstance(writer, Writer) and writer not in (_OUT, _ERROR):
        writer.close()
    return ValueTask(VALUE_TASK)


_OUT = Writer(text_writer.type, _write)
_ERROR = Writer(text_writer.type, lambda text: current_world().write_error(text))
_declare_writing(console, "static ", _write)
_declare_writing(text_writer, "", _write_to)
text_writer.member("Task WriteAsync(string value)")(lambda writer, text: _write_to(writer, text or ""))
text_writer.member("Task WriteLineAsync(string value = null)")(
    lambda writer, text: _write_to(writer, f"{text or ''}\n")
)
text_writer.member("void Flush()", "Task FlushAsync()")(_flush)
text_writer.member("void Close()", "void Dispose()", "ValueTask DisposeAsync()")(_close)
console.member("static TextWriter Out { get; }")(lambda: _OUT)
console.member("static TextWriter Error { get; }")(lambda: _ERROR)
console.member("static void Clear()", "static void ResetColor()", "static void Beep()")(lambda: None)
for _property in ("ForegroundColor", "BackgroundColor"):
    console.member(f"static ConsoleColor {_property} {{ get; }}")(lambda: EnumValue(_COLOR, -1))
    console.member(f"static ConsoleColor {_property} {{ set; }}")(lambda color: None)
