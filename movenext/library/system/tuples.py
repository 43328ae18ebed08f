"""`Tuple`, `ITuple`, the factory `ValueTuple.Create`, and `HashCode`."""

from movenext.library.declaration import declare, extend
from movenext.library.system.arguments import invalid
from movenext.semantics import core
from movenext.semantics.types import TupleType
from movenext.values.equality import combine_hashes, compare_in_turn, equals
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Instance, Reference, StructInstance, Tuple, Value, copied
from movenext.values.text import join
from movenext.values.type_names import full_name

_MOST_ITEMS = 7

any_tuple = extend(core.ITUPLE)
tuples = declare("System", "static class Tuple")
value_tuples = declare("System", "struct ValueTuple")
hasher = declare("System", "struct HashCode")


any_tuple.member("int Length { get; }")(lambda tuple: len(tuple.fields))


@any_tuple.member("object this[int index] { get; }")
def item_at(tuple: Instance, index: int) -> Value:
    if not 0 <= index < len(tuple.fields):
        raise thrown(INDEX_OUT_OF_RANGE)
    return copied(tuple.fields[index])


def _equal(tuple: Instance, other: Value) -> bool:
    return other is not None and type_of(other) == tuple.type and all(map(equals, tuple.fields, other.fields))


def _compare(tuple: Instance, other: Value) -> int:
    if other is not None and type_of(other) != tuple.type:
        raise invalid(f"Argument must be of type {full_name(tuple.type)}.", "other")
    return 1 if other is None else compare_in_turn(tuple.fields, other.fields)


def _deconstruct(tuple: Instance, *parts: Reference) -> None:
    for part, item in zip(parts, tuple.fields, strict=True):
        part.set(copied(item))


def _declare_tuple(count: int) -> None:
    numbers = range(1, count + 1)
    listed = ", ".join(f"T{number}" for number in numbers)
    items = [f"T{number} item{number}" for number in numbers]
    parameters = ", ".join(items)
    tuple_type = declare("System", f"class Tuple<{listed}> : IComparable, ITuple")
    tuple_type.member(f"Tuple({parameters})")(lambda type, *items: Instance(type, [*items]))
    for number in numbers:
        tuple_type.member(f"T{number} Item{number} {{ get; }}")(lambda tuple, place=number - 1: tuple.fields[place])
    tuple_type.member(f"void Deconstruct(out {', out '.join(items)})")(_deconstruct)
    tuple_type.member("override string ToString()")(lambda tuple: f"({join(', ', tuple.fields)})")
    tuple_type.member("override bool Equals(object obj)")(_equal)
    tuple_type.member("override int GetHashCode()")(lambda tuple: combine_hashes(tuple.fields))
    tuple_type.member("protected int CompareTo(object obj)")(_compare)
    tuples.member(f"static Tuple<{listed}> Create<{listed}>({parameters})", types=True)(
        lambda types, *items: Instance(tuple_type.of(*types), [*items])
    )
    if count > 1:
        value_tuples.member(f"static ({listed}) Create<{listed}>({parameters})", types=True)(
            lambda types, *items: Tuple(TupleType(types), [*items])
        )
    hasher.member(f"static int Combine<{listed}>({parameters.replace('item', 'value')})")(
        lambda *all: combine_hashes(all)
    )


for _count in range(1, _MOST_ITEMS + 1):
    _declare_tuple(_count)

value_tuples.member("static ValueTuple default()")(lambda: StructInstance(value_tuples.type, []))
hasher.member("static HashCode default()")(lambda: StructInstance(hasher.type, [0]))
hasher.member("int ToHashCode()")(lambda hasher: hasher.fields[0])


@hasher.member("void Add<T>(T value)")
def add(hasher: StructInstance, value: Value) -> None:
    hasher.fields[0] = combine_hashes([value], hasher.fields[0])
