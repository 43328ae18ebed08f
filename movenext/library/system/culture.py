"""`CultureInfo`. Every culture formats and compares as the invariant one does."""

from movenext.library.declaration import declare, declare_enum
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
