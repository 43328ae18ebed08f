"""`Span<T>`, `Memory<T>` and their read-only kin: views of an array's elements or of a string's characters."""

from movenext.library.collections.enumerables import Collection, declare_enumerator
from movenext.library.collections.searching import index_of
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import invalid, out_of_range
from movenext.library.system.arrays import defaults, sort
from movenext.library.system.characters import WHITE_SPACE
from movenext.library.system.string_comparison import strings_equal
from movenext.library.system.strings import text_of
from movenext.semantics import core
from movenext.semantics.types import NamedType, Type
from movenext.values.equality import equals
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, thrown
from movenext.values.objects import Array, Reference, Value, copied
from movenext.values.sequences import array_of, collect
from movenext.values.type_names import short_name

span = declare("System", "ref struct Span<T>")
read_only_span = declare("System", "ref struct ReadOnlySpan<T>")
memory = declare("System", "struct Memory<T>")
read_only_memory = declare("System", "struct ReadOnlyMemory<T>")
extensions = declare("System", "static class MemoryExtensions")


class View(Collection):
    type: NamedType

    def __init__(self, type: NamedType, storage: list[Value], window: range | None = None) -> None:
        super().__init__(type, type.arguments[0])
        self.storage = storage
        self.window = range(len(storage)) if window is None else window

    @property
    def count(self) -> int:
        return len(self.window)

    @property
    def items(self) -> list[Value]:
        return self.storage[self.window.start : self.window.stop]

    def advance(self, position: int) -> tuple[int, Value] | None:
        return (position + 1, self.storage[self.window[position]]) if position < len(self.window) else None

    def place(self, index: int) -> int:
        if not 0 <= index < len(self.window):
            raise thrown(INDEX_OUT_OF_RANGE)
        return self.window[index]

    def reference(self, index: int) -> Reference:
        return Reference(self.storage, self.place(index))

    def overwrite(self, items: list[Value]) -> None:
        self.storage[self.window.start : self.window.start + len(items)] = items

    def seen_as(self, owner: LibraryType) -> "View":
        return View(owner.of(self.element), self.storage, self.window)


def slice_view(view: View, start: int = 0, length: int | None = None) -> View:
    end = view.count if length is None else start + length
    if not 0 <= start <= end <= view.count:
        raise out_of_range(None)
    return View(view.type, view.storage, view.window[start:end])


def _view_of(owner: LibraryType, element: Type, array: Array | None, *bounds: int) -> View:
    return slice_view(View(owner.of(element), array.items if array else []), *bounds)


def span_of_text(text: str | None, *bounds: int) -> View:
    return slice_view(View(read_only_span.of(core.CHAR), collect(text or "")), *bounds)


def _describe(view: View) -> str:
    if view.element == core.CHAR:
        return text_of(view)
    return f"System.{view.type.definition.name}<{short_name(view.element)}>[{view.count}]"


def _copy_to(view: View, destination: View) -> None:
    if view.count > destination.count:
        raise invalid("Destination is too short.", "destination")
    destination.overwrite(collect(view))


def _declare_view(owner: LibraryType) -> None:
    name = owner.definition.name
    owner.member(f"{name}(T[] array)", f"{name}(T[] array, int start, int length)")(
        lambda type, *given: _view_of(owner, type.arguments[0], *given)
    )
    owner.member(f"static {name}<T> default()", f"static {name}<T> Empty {{ get; }}", types=True)(
        lambda types: _view_of(owner, types[0], None)
    )
    owner.member(f"static {name}<T> op_Implicit(T[] array)", types=True)(lambda types, a: _view_of(owner, types[0], a))
    owner.member("int Length { get; }")(lambda view: view.count)
    owner.member("bool IsEmpty { get; }")(lambda view: not view.count)
    owner.member(f"{name}<T> Slice(int start)", f"{name}<T> Slice(int start, int length)")(slice_view)
    owner.member("T[] ToArray()")(lambda view: array_of(view.element, collect(view)))
    owner.member(f"void CopyTo({name.removeprefix('ReadOnly')}<T> destination)")(_copy_to)
    owner.member("override string ToString()")(_describe)


for _owner in (span, read_only_span, memory, read_only_memory):
    _declare_view(_owner)
declare_enumerator(read_only_span, "T", "ref struct")
read_only_span.member("T this[int index] { get; }")(lambda view, index: view.storage[view.place(index)])
declare_enumerator(span, "T", "ref struct", lambda cursor: cursor.collection.reference(cursor.position - 1))
span.member("ref T this[int index] { get; }")(View.reference)
span.member("void Fill(T value)")(lambda view, value: view.overwrite([copied(value) for _ in view.window]))
span.member("void Clear()")(lambda view: view.overwrite(defaults(view.element, view.count)))
span.member("static ReadOnlySpan<T> op_Implicit(Span<T> span)")(lambda view: view.seen_as(read_only_span))
memory.member("static ReadOnlyMemory<T> op_Implicit(Memory<T> memory)")(lambda view: view.seen_as(read_only_memory))
memory.member("Span<T> Span { get; }")(lambda view: view.seen_as(span))
read_only_memory.member("ReadOnlySpan<T> Span { get; }")(lambda view: view.seen_as(read_only_span))

for _bounds in ("", ", int start", ", int start, int length"):
    for _name, _owner in (("Span", span), ("Memory", memory)):
        extensions.member(f"static {_name}<T> As{_name}<T>(this T[] array{_bounds})", types=True)(
            lambda types, *given, owner=_owner: _view_of(owner, types[0], *given)
        )
    extensions.member(f"static ReadOnlySpan<char> AsSpan(this string text{_bounds})")(span_of_text)
    extensions.member(f"static ReadOnlyMemory<char> AsMemory(this string text{_bounds})")(
        lambda *given: span_of_text(*given).seen_as(read_only_memory)
    )


def _starts_with(view: View, other: View) -> bool:
    return other.count <= view.count and all(map(equals, view, other))


for _name in ("Span", "ReadOnlySpan"):
    extensions.member(f"static int IndexOf<T>(this {_name}<T> span, T value)")(index_of)
    extensions.member(f"static bool Contains<T>(this {_name}<T> span, T value)")(lambda v, x: index_of(v, x) >= 0)
    extensions.member(f"static bool StartsWith<T>(this {_name}<T> span, ReadOnlySpan<T> value)")(_starts_with)
    extensions.member(f"static bool SequenceEqual<T>(this {_name}<T> span, ReadOnlySpan<T> other)")(
        lambda view, other: view.count == other.count and _starts_with(view, other)
    )
extensions.member(
    "static bool Equals(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType)"
)(lambda view, other, comparison: strings_equal(text_of(view), text_of(other), comparison))
extensions.member("static void Reverse<T>(this Span<T> span)")(lambda view: view.overwrite(view.items[::-1]))
extensions.member("static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span)")(
    lambda view: span_of_text(text_of(view).strip(WHITE_SPACE))
)


@extensions.member("static void Sort<T>(this Span<T> span)")
def sort_span(view: View) -> None:
    elements = array_of(view.element, view.items)
    sort(elements)
    view.overwrite(elements.items)
