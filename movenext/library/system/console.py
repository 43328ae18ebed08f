"""`Console`. Its two streams are the run's."""

from movenext.library import catalog
from movenext.library.declaration import declare, declare_enum
from movenext.library.system.arguments import Checked, section
from movenext.library.system.strings import declare_formatting, text_of
from movenext.runtime import current_world
from movenext.values.defaults import construct
from movenext.values.dispatch import call
from movenext.values.numbers import EnumValue
from movenext.values.objects import Value
from movenext.values.text import to_text

_COLORS = (
    "Black DarkBlue DarkGreen DarkCyan DarkRed DarkMagenta DarkYellow Gray DarkGray Blue Green Cyan Red Magenta Yellow "
    "White"
)
PRINTED_TYPES = ("string", "object", "bool", "char", "int", "long", "double", "float", "decimal", "uint", "ulong")

console = declare("System", "static class Console")
_COLOR = declare_enum("System", "ConsoleColor", flags=False, **{name: n for n, name in enumerate(_COLORS.split())})


class _Writers:
    """Each is made when the program first asks for it."""

    out: Value = None
    error: Value = None
    is_redirected = False


def _write(text: str, ends_line: bool) -> None:
    world = current_world()
    if (writers := world.state(_Writers)).is_redirected:
        call(writers.out, "WriteForConsole", text, ends_line)
    else:
        world.write(text + "\n" * ends_line)


def _declare_writing(name: str, ends_line: bool) -> None:
    def write(value: Value) -> None:
        _write(to_text(value, ""), ends_line)

    console.member(*(f"static void {name}({type} value)" for type in PRINTED_TYPES))(write)
    console.member(f"static void {name}(char[] buffer)")(lambda units: write(text_of(units)))
    console.member(f"static void {name}(ReadOnlySpan<char> value)")(lambda units: write(text_of(units)))
    Checked(console)(f"static void {name}(char[] buffer, int index, int count)")(
        lambda units, index, count: write(text_of(units)[section(len(units.items), index, count)])
    )
    declare_formatting(Checked(console), f"static void {name}(", write)


@console.member("static TextWriter Out { get; }")
def get_out() -> Value:
    writers = current_world().state(_Writers)
    writers.out = writers.out or construct(catalog.definition("ConsoleWriter").type)
    return writers.out


@console.member("static TextWriter Error { get; }")
def get_error() -> Value:
    writers = current_world().state(_Writers)
    writers.error = writers.error or construct(catalog.definition("ErrorWriter").type)
    return writers.error


@Checked(console)("static void SetOut(TextWriter newOut)")
def set_out(writer: Value) -> None:
    writers = current_world().state(_Writers)
    writers.out, writers.is_redirected = writer, True


console.member("static void WriteLine()")(lambda: _write("", True))
_declare_writing("Write", False)
_declare_writing("WriteLine", True)
console.member("static void Clear()", "static void ResetColor()", "static void Beep()")(lambda: None)
for _property in ("ForegroundColor", "BackgroundColor"):
    console.member(f"static ConsoleColor {_property} {{ get; }}")(lambda: EnumValue(_COLOR, -1))
    console.member(f"static ConsoleColor {_property} {{ set; }}")(lambda color: None)
