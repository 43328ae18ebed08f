"""`BinaryPrimitives`."""

from typing import Literal

from movenext.library.declaration import declare
from movenext.library.system.arguments import out_of_range
from movenext.library.system.spans import View
from movenext.semantics import core
from movenext.values.arithmetic import of_type
from movenext.values.number_text import width_of
from movenext.values.numbers import Byte
from movenext.values.objects import Value

primitives = declare("System.Buffers.Binary", "static class BinaryPrimitives")


def _declare(keyword: str, order: Literal["big", "little"]) -> None:
    type = core.KEYWORD_TYPES[keyword]
    name, size = f"{type.definition.name}{order.title()}Endian", width_of(type) // 8
    is_signed = core.INTEGER_RANGES[type].start < 0

    @primitives.member(f"static {keyword} Read{name}(ReadOnlySpan<byte> source)")
    def read(source: View) -> Value:
        if source.count < size:
            raise out_of_range("length")
        return of_type(int.from_bytes(bytes(source.items[:size]), order, signed=is_signed), type)

    @primitives.member(f"static void Write{name}(Span<byte> destination, {keyword} value)")
    def write(destination: View, value: int) -> None:
        if destination.count < size:
            raise out_of_range("length")
        destination.overwrite([*map(Byte, int(value).to_bytes(size, order, signed=is_signed))])


for _keyword in ("short", "ushort", "int", "uint", "long", "ulong"):
    _declare(_keyword, "big")
    _declare(_keyword, "little")
