"""`Comparer<T>`, `EqualityComparer<T>` and `StringComparer`."""

from collections.abc import Callable
from functools import partial

from movenext.library.collections.interfaces import GENERIC
from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked
from movenext.library.system.string_comparison import COMPARISONS, compare_strings, folded, strings_equal
from movenext.semantics.types import Type
from movenext.values.equality import Comparison, compare, default_equals, default_hash_code, equals, hash_code
from movenext.values.exceptions import NOT_SUPPORTED, thrown
from movenext.values.objects import Delegate, Object, Value

ordering = declare(GENERIC, "abstract class Comparer<T> : IComparer<T>, IComparer")
equality = declare(GENERIC, "abstract class EqualityComparer<T> : IEqualityComparer<T>")
by_reference = declare(GENERIC, "sealed class ReferenceEqualityComparer : IEqualityComparer<object>")
strings = declare("System", "abstract class StringComparer : IComparer<string>, IEqualityComparer<string>, IComparer")


class Comparer(Object):
    def __init__(
        self,
        type: Type,
        compare: Comparison = compare,
        equals: Callable[[Value, Value], bool] = equals,
        hash_code: Callable[[Value], int] = hash_code,
    ) -> None:
        self.type = type
        self.compare = compare
        self.equals = equals
        self.hash_code = hash_code


def comparer_or_default(comparer: Value, element: Type) -> Value:
    return comparer or Comparer(ordering.of(element))


def equality_comparer_or_default(comparer: Value, element: Type) -> Value:
    return comparer or Comparer(equality.of(element))


def _refuse_hashing(value: Value) -> int:
    raise thrown(NOT_SUPPORTED)


@Checked(equality)(
    "static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int>? getHashCode = null)", types=True
)
def create_equality(types: tuple[Type], equals: Delegate, hash_code: Delegate | None) -> Comparer:
    return Comparer(equality.of(*types), compare, equals.invoke, hash_code.invoke if hash_code else _refuse_hashing)


for _owner, _element in ((ordering, "T"), (strings, "string")):
    _owner.member(f"abstract int Compare({_element} x, {_element} y)")(lambda comparer, x, y: comparer.compare(x, y))
for _owner, _element in ((equality, "T"), (strings, "string"), (by_reference, "object")):
    _owner.member(f"abstract bool Equals({_element} x, {_element} y)")(lambda comparer, x, y: comparer.equals(x, y))
    _owner.member(f"abstract int GetHashCode({_element} obj)")(lambda comparer, value: comparer.hash_code(value))

ordering.member("protected Comparer()")(lambda type: Comparer(type))
ordering.member("static Comparer<T> Default { get; }", types=True)(lambda types: Comparer(ordering.of(*types)))
Checked(ordering)("static Comparer<T> Create(Comparison<T> comparison)", types=True)(
    lambda types, comparison: Comparer(ordering.of(*types), comparison.invoke)
)
equality.member("protected EqualityComparer()")(lambda type: Comparer(type))
equality.member("static EqualityComparer<T> Default { get; }", types=True)(lambda types: Comparer(equality.of(*types)))

_BY_REFERENCE = Comparer(by_reference.type, compare, default_equals, default_hash_code)
by_reference.member("static ReferenceEqualityComparer Instance { get; }")(lambda: _BY_REFERENCE)


def _declare_string_comparer(name: str, comparison: int) -> None:
    comparer = Comparer(
        strings.type,
        partial(compare_strings, comparison=comparison),
        partial(strings_equal, comparison=comparison),
        lambda text: hash_code(folded(text, comparison)),
    )
    strings.member(f"static StringComparer {name} {{ get; }}")(lambda: comparer)


for _comparison, _name in enumerate(COMPARISONS):
    _declare_string_comparer(_name, _comparison)
