"""`CultureInfo`. Cultures differ in how they write numbers, and all compare as the invariant one does."""

import re
from copy import copy
from functools import partial

from movenext.library.declaration import declare, declare_enum, extend
from movenext.library.system.arguments import Checked, require
from movenext.library.system.characters import to_lower, to_upper
from movenext.library.system.number_parsing import STYLES
from movenext.library.system.objects import Plain
from movenext.runtime.flow import CULTURE, AsyncLocal
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.values.cultures import CULTURE_INFO, INVARIANT, Culture
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Object, Value
from movenext.values.strand import NotModeled

declare_enum("System.Globalization", "NumberStyles", flags=True, **STYLES)
_DATE_STYLES = {"None": 0, "AdjustToUniversal": 16, "AssumeLocal": 32, "AssumeUniversal": 64, "RoundtripKind": 128}
declare_enum("System.Globalization", "DateTimeStyles", flags=True, **_DATE_STYLES)

culture = extend(CULTURE_INFO, "IFormatProvider")
number_format = declare("System.Globalization", "sealed class NumberFormatInfo : IFormatProvider")
_UI_CULTURE = AsyncLocal(core.OBJECT)


class NumberFormat(Object):
    type = number_format.type

    def __init__(self, culture: Culture) -> None:
        self.culture = culture


@culture.member("static CultureInfo CurrentCulture { get; }")
def current_culture() -> Value:
    return current_thread().culture or INVARIANT


def current_ui_culture() -> Value:
    return current_thread().flow.values.get(_UI_CULTURE, INVARIANT)


def _set_current(local: AsyncLocal, value: Culture) -> None:
    """It flows as any other `AsyncLocal` does."""
    require(value, "value")
    thread = current_thread()
    thread.flow = thread.flow.with_value(local, value)


set_culture, set_ui_culture = partial(_set_current, CULTURE), partial(_set_current, _UI_CULTURE)


@culture.member("static CultureInfo DefaultThreadCurrentCulture { set; }")
def set_default(value: Culture | None) -> None:
    current_world().default_culture = value


def _named(name: str, is_read_only: bool) -> Culture:
    language, dash, region = name.partition("-")
    if not re.fullmatch("([A-Za-z]{2}(-[A-Za-z]{2})?)?", name):
        raise NotModeled(f"the culture {name}")
    return Culture(language.lower() + dash + region.upper(), is_read_only)


@culture.member("object Clone()")
def clone(original: Culture) -> Culture:
    twin = copy(original)
    twin.is_read_only = False
    return twin


def _declare_separator(name: str, attribute: str) -> None:
    @number_format.member(f"string {name} {{ get; }}")
    def get(format: NumberFormat) -> str:
        if not format.culture.decimal:
            raise NotModeled(f"the separators of the culture {format.culture.name}")
        return str(getattr(format.culture, attribute))

    @number_format.member(f"string {name} {{ set; }}")
    def change(format: NumberFormat, separator: str) -> None:
        require(separator, "value")
        if format.culture.is_read_only:
            raise thrown(INVALID_OPERATION, "Instance is read-only.")
        setattr(format.culture, attribute, separator)


culture.member("static CultureInfo CurrentCulture { set; }")(set_culture)
culture.member("static CultureInfo CurrentUICulture { get; }")(current_ui_culture)
culture.member("static CultureInfo CurrentUICulture { set; }")(set_ui_culture)
culture.member("static CultureInfo DefaultThreadCurrentCulture { get; }")(lambda: current_world().default_culture)
culture.member("static CultureInfo InvariantCulture { get; }")(lambda: INVARIANT)
Checked(culture)("CultureInfo(string name, bool useUserOverride = true)")(lambda type, name, _: _named(name, False))
Checked(culture)("static CultureInfo GetCultureInfo(string name)")(lambda name: _named(name, True))
culture.member("string Name { get; }", "override string ToString()")(lambda culture: culture.name)
culture.member("override bool Equals(object value)")(
    lambda one, other: isinstance(other, Culture) and one.name == other.name
)
culture.member("NumberFormatInfo NumberFormat { get; }")(NumberFormat)
number_format.member("NumberFormatInfo()")(lambda type: NumberFormat(Culture("")))
number_format.member("static NumberFormatInfo InvariantInfo { get; }")(lambda: NumberFormat(INVARIANT))
_declare_separator("NumberDecimalSeparator", "decimal")
_declare_separator("NumberGroupSeparator", "group")

text_info = declare("System.Globalization", "sealed class TextInfo")
culture.member("TextInfo TextInfo { get; }")(lambda culture: Plain(text_info.type))


@Checked(text_info)("string ToTitleCase(string str)")
def title_case(info: Plain, text: str) -> str:
    def capitalize(word: re.Match[str]) -> str:
        """An acronym stays as it is."""
        head, apostrophe, tail = word[0].partition("'")
        return to_upper(head[0]) + (head[1:] if head.isupper() else to_lower(head[1:])) + apostrophe + to_lower(tail)

    return re.sub(r"[^\W\d_](?:[^\W_]|')*", capitalize, text)
