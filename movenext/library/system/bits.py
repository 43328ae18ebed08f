"""`BitConverter`, on a little-endian machine."""

import struct
from functools import partial

from movenext.library.declaration import declare
from movenext.library.system.arguments import INDEX_MUST_BE_LESS, Checked, invalid, out_of_range, section
from movenext.library.system.encoding import byte_array
from movenext.semantics import core
from movenext.values.arithmetic import of_type
from movenext.values.objects import Array, Value

converter = declare("System", "static class BitConverter")
checked = Checked(converter)

_LAYOUTS = {
    "bool": "<?",
    "char": "<H",
    "short": "<h",
    "ushort": "<H",
    "int": "<i",
    "uint": "<I",
    "long": "<q",
    "ulong": "<Q",
}
_LAYOUTS |= {"float": "<f", "double": "<d"}


def _unpack(keyword: str, data: bytes) -> Value:
    (value,) = struct.unpack_from(_LAYOUTS[keyword], data)
    return value if keyword == "bool" else of_type(value, core.KEYWORD_TYPES[keyword])


def _read(keyword: str, array: Array, start: int) -> Value:
    size = struct.calcsize(_LAYOUTS[keyword])
    if not 0 <= start < len(array.items):
        raise out_of_range("startIndex", INDEX_MUST_BE_LESS)
    if start + size > len(array.items):
        raise invalid(
            "The array starting from the specified index is not long enough to read a value of the specified type.",
            "value",
        )
    return _unpack(keyword, bytes(array.items[start : start + size]))


def _reinterpret(source: str, target: str, value: Value) -> Value:
    return _unpack(target, struct.pack(_LAYOUTS[source], value))


@checked(
    "static string ToString(byte[] value, int startIndex = 0)",
    "static string ToString(byte[] value, int startIndex, int length)",
)
def to_hex(array: Array, start: int, length: int | None = None) -> str:
    return bytes(array.items[section(len(array.items), start, length)]).hex("-").upper()


converter.member("static bool IsLittleEndian { get; }")(lambda: True)
for _keyword, _layout in _LAYOUTS.items():
    converter.member(f"static byte[] GetBytes({_keyword} value)")(
        lambda value, layout=_layout: byte_array(struct.pack(layout, value))
    )
    checked(f"static {_keyword} To{core.KEYWORD_TYPES[_keyword].definition.name}(byte[] value, int startIndex = 0)")(
        partial(_read, _keyword)
    )
for _name, _source, _target in (
    ("DoubleToInt64Bits", "double", "long"),
    ("Int64BitsToDouble", "long", "double"),
    ("SingleToInt32Bits", "float", "int"),
    ("Int32BitsToSingle", "int", "float"),
):
    converter.member(f"static {_target} {_name}({_source} value)")(partial(_reinterpret, _source, _target))
