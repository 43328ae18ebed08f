"""`object`, `ValueType`, `Delegate` and `Nullable<T>`, and the small interfaces that any type may implement."""

import copy

from movenext.library.declaration import declare, extend
from movenext.library.system.reflection import type_object, type_object_or_null
from movenext.semantics import core
from movenext.semantics.hierarchy import is_nullable, without_nullable
from movenext.values import delegates
from movenext.values.defaults import default_of
from movenext.values.equality import compare, default_equals, default_hash_code, equals, hash_code, is_same_object
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Object, Value, copied
from movenext.values.sequences import array_of
from movenext.values.text import default_text, to_text
from movenext.values.unknown import Unknown

declare("System", "interface IDisposable").abstract("void Dispose()")
declare("System", "interface ICloneable").abstract("object Clone()")
extend(core.EQUATABLE).abstract("bool Equals(T other)")
# A tuple has no definition of its own to hold these. Every other comparable type has its own member.
extend(core.COMPARABLE).member("int CompareTo(object obj)")(compare)
extend(core.COMPARABLE_OF).member("int CompareTo(T other)")(compare)
declare("System", "interface IFormatProvider").abstract("object GetFormat(Type formatType)")
declare("System", "interface IFormattable").abstract("string ToString(string format, IFormatProvider formatProvider)")
declare("System", "interface IObservable<out T>").abstract("IDisposable Subscribe(IObserver<T> observer)")
declare("System", "interface IObserver<in T>").abstract(
    "void OnNext(T value)", "void OnError(Exception error)", "void OnCompleted()"
)


class Plain(Object):
    """An object with nothing but its type."""

    def __init__(self, type: Value) -> None:
        self.type = type


declare("System", "abstract class Attribute").member("protected Attribute()")(Plain)

root = extend(core.OBJECT)
root.member("Object()")(Plain)
root.member("virtual string ToString()")(default_text)
root.member("virtual bool Equals(object obj)")(default_equals)
root.member("virtual int GetHashCode()")(default_hash_code)
root.member("Type GetType()")(lambda value: type_object(type_of(value)))
root.member("static bool Equals(object objA, object objB)")(lambda left, right: left is right or equals(left, right))
root.member("static bool ReferenceEquals(object objA, object objB)")(is_same_object)


@root.member("protected object MemberwiseClone()")
def clone(value: Object) -> Object:
    if isinstance(value, Unknown):
        return value
    twin = copy.copy(value)
    twin.fields = [*map(copied, value.fields)]
    return twin


extend(core.VALUE_TYPE)

delegate = extend(core.DELEGATE)
delegate.member("object Target { get; }")(lambda value: value.target)
delegate.member("Delegate[] GetInvocationList()")(
    lambda value: array_of(core.DELEGATE, [*delegates.invocation_list(value)])
)
delegate.member("override bool Equals(object obj)")(
    lambda value, other: other is not None and type_of(other) == value.type and delegates.are_equal(value, other)
)
delegate.member("override int GetHashCode()")(lambda value: hash_code(default_text(value)))
delegate.member("static Delegate Combine(Delegate a, Delegate b)")(delegates.combine)
delegate.member("static Delegate Remove(Delegate source, Delegate value)")(delegates.remove)

nullable = extend(core.NULLABLE)
nullable.member("Nullable(T value)")(lambda type, value: value)
nullable.member("bool HasValue { get; }")(lambda value: value is not None)
nullable.member("T GetValueOrDefault(T defaultValue)")(lambda value, default: default if value is None else value)
nullable.member("T GetValueOrDefault()", types=True)(
    lambda types, value: default_of(*types) if value is None else value
)
nullable.member("override string ToString()")(to_text)
nullable.member("override bool Equals(object other)")(equals)
nullable.member("override int GetHashCode()")(hash_code)


@nullable.member("T Value { get; }")
def get_value(value: Value) -> Value:
    if value is None:
        raise thrown(INVALID_OPERATION, "Nullable object must have a value.")
    return value


declare("System", "static class Nullable").member("static Type GetUnderlyingType(Type nullableType)")(
    lambda type: type_object_or_null(without_nullable(type.subject) if type and is_nullable(type.subject) else None)
)
