"""`Index` and `Range`."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import NON_NEGATIVE_REQUIRED, out_of_range
from movenext.semantics import core
from movenext.semantics.types import TupleType
from movenext.values.objects import StructInstance, Tuple, Value

index = declare("System", "struct Index")
range_type = declare("System", "struct Range")


def new_index(value: int, from_end: bool = False) -> StructInstance:
    if value < 0:
        raise out_of_range("value", NON_NEGATIVE_REQUIRED)
    return StructInstance(index.type, [value, from_end])


def new_range(start: Value = None, end: Value = None) -> StructInstance:
    return StructInstance(range_type.type, [start or new_index(0), end or new_index(0, from_end=True)])


@index.member("int GetOffset(int length)")
def offset_of(position: StructInstance, length: int) -> int:
    value, from_end = position.fields
    return int(length - value if from_end else value)


@index.member("override string ToString()")
def index_text(position: StructInstance) -> str:
    value, from_end = position.fields
    return f"^{value}" if from_end else f"{value}"


def bounds_of(range: StructInstance, length: int) -> tuple[int, int]:
    start, end = (offset_of(position, length) for position in range.fields)
    if not 0 <= start <= end <= length:
        raise out_of_range("length")
    return start, end


@range_type.member("(int Offset, int Length) GetOffsetAndLength(int length)")
def offset_and_length(range: StructInstance, length: int) -> Tuple:
    start, end = bounds_of(range, length)
    return Tuple(TupleType((core.INT, core.INT)), [start, end - start])


index.member("Index(int value, bool fromEnd = false)")(lambda type, value, from_end: new_index(value, from_end))
index.member("static Index default()", "static Index Start { get; }")(lambda: new_index(0))
index.member("static Index End { get; }")(lambda: new_index(0, from_end=True))
index.member("static Index op_Implicit(int value)", "static Index FromStart(int value)")(new_index)
index.member("static Index FromEnd(int value)")(lambda value: new_index(value, from_end=True))
index.member("int Value { get; }")(lambda position: position.fields[0])
index.member("bool IsFromEnd { get; }")(lambda position: position.fields[1])

range_type.member("Range(Index start, Index end)")(lambda type, start, end: new_range(start, end))
range_type.member("static Range default()")(lambda: new_range(end=new_index(0)))
range_type.member("static Range All { get; }", "static Range StartAt(Index start)")(new_range)
range_type.member("static Range EndAt(Index end)")(lambda end: new_range(end=end))
range_type.member("Index Start { get; }")(lambda range: range.fields[0])
range_type.member("Index End { get; }")(lambda range: range.fields[1])
range_type.member("override string ToString()")(lambda range: "..".join(map(index_text, range.fields)))
