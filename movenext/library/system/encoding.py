"""`Encoding`."""

import codecs

from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked, section
from movenext.library.system.characters import code_units
from movenext.library.system.strings import text_of
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.numbers import Byte, Char
from movenext.values.objects import Array, Object
from movenext.values.sequences import array_of
from movenext.values.strand import reserve

_WEB_NAMES = {"ascii": "us-ascii", "utf-16-le": "utf-16"}

encoding = declare("System.Text", "abstract class Encoding")
checked = Checked(encoding)
decoder = declare("System.Text", "abstract class Decoder")


class Encoding(Object):
    def __init__(self, codec: str, preamble: bytes = b"", type: Type = encoding.type) -> None:
        self.type = type
        self.codec = codec
        self.preamble = preamble

    def units_of(self, decoded: str) -> str:
        return decoded.replace("\ufffd", "?") if self.codec == "ascii" else code_units(decoded)

    def encode(self, text: str) -> bytes:
        paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        return paired.encode(self.codec, "replace")


class Decoder(Object):
    """It keeps the bytes of a character that is cut off, for the next call."""

    type = decoder.type

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.state = codecs.getincrementaldecoder(encoding.codec)("replace")

    def decode(self, data: bytes, is_last: bool) -> str:
        return self.encoding.units_of(self.state.decode(data, is_last))


@Checked(decoder)(
    "int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush = false)"
)
def get_chars(decoder: Decoder, array: Array, index: int, count: int, units: Array, start: int, flush: bool) -> int:
    text = decoder.decode(bytes(array.items[section(len(array.items), index, count)]), flush)
    units.items[section(len(units.items), start, len(text))] = [Char(ord(unit)) for unit in text]
    return len(text)


_BYTES = [*map(Byte, range(256))]


def byte_array(data: bytes) -> Array:
    reserve(len(data))
    return array_of(core.BYTE, [*map(_BYTES.__getitem__, data)])


@checked("string GetString(byte[] bytes)", "string GetString(byte[] bytes, int index, int count)")
def decode(encoding: Encoding, array: Array, index: int = 0, count: int | None = None) -> str:
    data = bytes(array.items[section(len(array.items), index, count)])
    return encoding.units_of(data.decode(encoding.codec, "replace"))


checked("byte[] GetBytes(string s)")(lambda encoding, text: byte_array(encoding.encode(text)))
checked("int GetByteCount(string s)")(lambda encoding, text: len(encoding.encode(text)))
checked("string GetString(ReadOnlySpan<byte> bytes)")(lambda encoding, view: decode(encoding, view))
checked("byte[] GetBytes(char[] chars)")(lambda encoding, units: byte_array(encoding.encode(text_of(units))))
encoding.member("Decoder GetDecoder()")(Decoder)
encoding.member("byte[] GetPreamble()")(lambda encoding: byte_array(encoding.preamble))
encoding.member("string WebName { get; }")(lambda encoding: _WEB_NAMES.get(encoding.codec, encoding.codec))
declare("System.Text", "class UTF8Encoding : Encoding").member(
    "UTF8Encoding(bool encoderShouldEmitUTF8Identifier = false)"
)(lambda type, has_mark: Encoding("utf-8", codecs.BOM_UTF8 * has_mark, type))
declare("System.Text", "class UnicodeEncoding : Encoding").member("UnicodeEncoding()")(
    lambda type: Encoding("utf-16-le", codecs.BOM_UTF16_LE, type)
)
declare("System.Text", "class ASCIIEncoding : Encoding").member("ASCIIEncoding()")(
    lambda type: Encoding("ascii", type=type)
)
checked("char[] GetChars(byte[] bytes)")(
    lambda encoding, array: array_of(core.CHAR, [Char(ord(unit)) for unit in decode(encoding, array)])
)
for _name, _instance in {
    "UTF8": Encoding("utf-8", codecs.BOM_UTF8),
    "Default": Encoding("utf-8"),
    "ASCII": Encoding("ascii"),
    "Unicode": Encoding("utf-16-le", codecs.BOM_UTF16_LE),
}.items():
    encoding.member(f"static Encoding {_name} {{ get; }}")(lambda instance=_instance: instance)
