"""`FormattableString`, which is what an interpolated string is before it is formatted."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import require
from movenext.semantics import core
from movenext.values.cultures import INVARIANT, using_culture
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, thrown
from movenext.values.objects import Object, Value
from movenext.values.sequences import array_of
from movenext.values.text import format_composite

formattable = declare("System", "abstract class FormattableString : IFormattable")


class FormattableString(Object):
    type = formattable.type

    def __init__(self, format: str, arguments: list[Value]) -> None:
        self.format = format
        self.arguments = arguments


formattable.member("string Format { get; }")(lambda text: text.format)
formattable.member("int ArgumentCount { get; }")(lambda text: len(text.arguments))
formattable.member("object[] GetArguments()")(lambda text: array_of(core.OBJECT, [*text.arguments]))
formattable.member(
    "override string ToString()",
    "string ToString(IFormatProvider formatProvider)",
    "protected string ToString(string format, IFormatProvider formatProvider)",
)(lambda text, *ignored: format_composite(text.format, text.arguments))


@formattable.member("static string CurrentCulture(FormattableString formattable)")
def format_text(text: FormattableString) -> str:
    require(text, "formattable")
    return format_composite(text.format, text.arguments)


formattable.member("static string Invariant(FormattableString formattable)")(
    lambda text: using_culture(INVARIANT, lambda: format_text(text))
)


@formattable.member("object GetArgument(int index)")
def get_argument(text: FormattableString, index: int) -> Value:
    if not 0 <= index < len(text.arguments):
        raise thrown(INDEX_OUT_OF_RANGE)
    return text.arguments[index]
