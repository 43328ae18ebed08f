"""`Encoding`."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked, section
from movenext.library.system.characters import code_units
from movenext.semantics import core
from movenext.values.numbers import Byte
from movenext.values.objects import Array, Object
from movenext.values.sequences import array_of
from movenext.values.strand import reserve

encoding = declare("System.Text", "abstract class Encoding")
checked = Checked(encoding)


class Encoding(Object):
    type = encoding.type

    def __init__(self, codec: str) -> None:
        self.codec = codec

    def encode(self, text: str) -> bytes:
        paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        return paired.encode(self.codec, "replace")


def byte_array(data: bytes) -> Array:
    reserve(len(data))
    return array_of(core.BYTE, [*map(Byte, data)])


@checked("string GetString(byte[] bytes)", "string GetString(byte[] bytes, int index, int count)")
def decode(encoding: Encoding, array: Array, index: int = 0, count: int | None = None) -> str:
    text = bytes(array.items[section(len(array.items), index, count)]).decode(encoding.codec, "replace")
    return text.replace("\ufffd", "?") if encoding.codec == "ascii" else code_units(text)


checked("byte[] GetBytes(string s)")(lambda encoding, text: byte_array(encoding.encode(text)))
checked("int GetByteCount(string s)")(lambda encoding, text: len(encoding.encode(text)))
for _name, _codec in (("UTF8", "utf-8"), ("Default", "utf-8"), ("ASCII", "ascii"), ("Unicode", "utf-16-le")):
    _instance = Encoding(_codec)
    encoding.member(f"static Encoding {_name} {{ get; }}")(lambda instance=_instance: instance)
