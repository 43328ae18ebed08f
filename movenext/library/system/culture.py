"""`CultureInfo`. Every culture formats and compares as the invariant one does."""

import re

from movenext.library.declaration import declare, declare_enum
from movenext.library.system.arguments import Checked
from movenext.library.system.characters import to_lower, to_upper
from movenext.library.system.number_parsing import STYLES
from movenext.library.system.objects import Plain

declare_enum("System.Globalization", "NumberStyles", flags=True, **STYLES)
_DATE_STYLES = {"None": 0, "AdjustToUniversal": 16, "AssumeLocal": 32, "AssumeUniversal": 64, "RoundtripKind": 128}
declare_enum("System.Globalization", "DateTimeStyles", flags=True, **_DATE_STYLES)

culture = declare("System.Globalization", "class CultureInfo : IFormatProvider")
_INVARIANT = Plain(culture.type)
for _name in ("InvariantCulture", "CurrentCulture", "CurrentUICulture"):
    culture.member(f"static CultureInfo {_name} {{ get; }}")(lambda: _INVARIANT)
culture.member("string Name { get; }", "override string ToString()")(lambda culture: "")

text_info = declare("System.Globalization", "sealed class TextInfo")
culture.member("TextInfo TextInfo { get; }")(lambda culture: Plain(text_info.type))


@Checked(text_info)("string ToTitleCase(string str)")
def title_case(info: Plain, text: str) -> str:
    def capitalize(word: re.Match[str]) -> str:
        """An acronym stays as it is."""
        head, apostrophe, tail = word[0].partition("'")
        return to_upper(head[0]) + (head[1:] if head.isupper() else to_lower(head[1:])) + apostrophe + to_lower(tail)

    return re.sub(r"[^\W\d_](?:[^\W_]|')*", capitalize, text)
