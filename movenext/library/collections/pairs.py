"""`KeyValuePair<TKey, TValue>`."""

from movenext.library.collections.interfaces import GENERIC
from movenext.library.declaration import declare
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.objects import Reference, StructInstance, Value, copied
from movenext.values.text import join

pair = declare(GENERIC, "struct KeyValuePair<TKey, TValue>")


def new_pair(types: tuple[Type, ...], key: Value, value: Value) -> StructInstance:
    return StructInstance(pair.of(*types), [key, value])


@pair.member("void Deconstruct(out TKey key, out TValue value)")
def deconstruct(pair: StructInstance, key: Reference, value: Reference) -> None:
    key.set(copied(pair.fields[0]))
    value.set(copied(pair.fields[1]))


pair.member("KeyValuePair(TKey key, TValue value)")(lambda type, key, value: StructInstance(type, [key, value]))
pair.member("static KeyValuePair<TKey, TValue> default()", types=True)(
    lambda types: new_pair(types, *map(default_of, types))
)
pair.member("TKey Key { get; }")(lambda pair: pair.fields[0])
pair.member("TValue Value { get; }")(lambda pair: pair.fields[1])
pair.member("override string ToString()")(lambda pair: f"[{join(', ', pair.fields)}]")
declare(GENERIC, "static class KeyValuePair").member(
    "static KeyValuePair<TKey, TValue> Create<TKey, TValue>(TKey key, TValue value)", types=True
)(new_pair)
