"""The members that the compiler writes for a record or an anonymous type, which have no bodies in the tree."""

from __future__ import annotations

from functools import partial
from typing import cast

from movenext.interpreter.compiler import Compiler, compiles
from movenext.interpreter.emitter import Code
from movenext.interpreter.executable import Executable
from movenext.interpreter.layouts import is_users
from movenext.interpreter.routines import Function
from movenext.library import catalog
from movenext.lowering.sugar import expand
from movenext.semantics import core
from movenext.semantics.expressions import Initialized
from movenext.semantics.hierarchy import base_of, kind_of, lineage
from movenext.semantics.symbols import Field, Method, Property
from movenext.semantics.types import NamedType, Type
from movenext.values import dispatch
from movenext.values.defaults import construct
from movenext.values.equality import combine_hashes, equals
from movenext.values.exceptions import NULL_REFERENCE, thrown
from movenext.values.objects import Instance, Reference, Value, copied
from movenext.values.text import to_text


def synthesize(executable: Executable, method: Method, owner: NamedType) -> Function | None:
    if "record" not in owner.definition.modifiers and owner.definition.origin != "anonymous":
        return None
    record = _Record(executable, owner)
    if method.name == "Equals":
        return record.equals_object if method.parameters[0].type == core.OBJECT else record.equals
    if method.name == ".ctor":
        return record.fill if owner.definition.origin == "anonymous" else record.copy_into
    members: dict[str, Function] = {
        "op_Equality": record.are_equal,
        "op_Inequality": lambda left, right: not record.are_equal(left, right),
        "GetHashCode": record.hash_code,
        "ToString": record.to_string,
        "PrintMembers": record.print_members,
        "Deconstruct": partial(record.deconstruct, [parameter.name for parameter in method.parameters]),
    }
    return members.get(method.name)


@compiles(Initialized)
def _with(compiler: Compiler, node: Initialized) -> Code:
    """Any `with` expands to assignments on `x with { }`, which is the clone."""
    if node.form != "with" or node.steps:
        return compiler.expression(expand(node))
    executable = compiler.executable

    def clone(original: Value) -> Value:
        if original is None:
            raise thrown(NULL_REFERENCE)
        if not (is_users(original.type) and kind_of(original.type) == "class"):
            return original
        return _Record(executable, original.type).copy_into(executable.default(original.type), original)

    return compiler.call(node, clone, compiler.value(node.subject))


class _Record:
    def __init__(self, executable: Executable, type: NamedType) -> None:
        self._executable = executable
        self._type = type
        base = base_of(type)
        self._base = _Record(executable, cast(NamedType, base)) if is_users(base) else None
        self._own_equals = self._written("Equals")
        self._own = slice(*[len(executable.layouts.fields(part, False)) for part in (base or core.OBJECT, type)])

    def _member(self, name: str, arity: int) -> Function:
        """The function of a member, whether the user wrote it or it is synthesized."""
        methods = self._executable.layouts.methods(self._type.definition, name)
        method = next((method for method in methods if len(method.parameters) == arity), None)
        return self._executable.function(method, self._type) if method else self.print_members

    def _written(self, name: str) -> Function | None:
        """The user's own member of that name that takes just this record."""
        for method in self._executable.layouts.methods(self._type.definition, name):
            takes_record = [parameter.type for parameter in method.parameters] == [self._type.definition.type]
            if takes_record and self._executable.linker.body(method):
                return self._executable.function(method, self._type)
        return None

    def _of(self, type: Type) -> _Record:
        return self if type == self._type else _Record(self._executable, cast(NamedType, type))

    def fill(self, this: Instance, *values: Value) -> Instance:
        this.fields[:] = values
        return this

    def copy_into(self, this: Instance, original: Instance) -> Instance:
        if constructor := self._written(".ctor"):
            return cast(Instance, constructor(this, original))
        if self._base:
            self._base.copy_into(this, original)
        this.fields[self._own] = map(copied, original.fields[self._own])
        return this

    def are_equal(self, left: Instance | None, right: Instance | None) -> bool:
        return left is right or (left is not None and self.equals_object(left, right))

    def equals_object(self, this: Instance, other: Value) -> bool:
        return isinstance(other, Instance) and other.type == this.type and self._of(this.type)._compare(this, other)

    def equals(self, this: Instance, other: Instance | None) -> bool:
        """A derived record that has written its own `Equals` gets here through `base`."""
        if other is None or other.type != this.type:
            return False
        actual = self._of(this.type)
        return (self if actual._own_equals else actual)._compare(this, other)

    def _compare(self, this: Instance, other: Instance) -> bool:
        if self._own_equals:
            return bool(self._own_equals(this, other))
        if self._base and not self._base._compare(this, other):
            return False
        # A loop, since `all` would recurse through C frames, which Python limits from 3.12 on.
        for mine, theirs in zip(this.fields[self._own], other.fields[self._own], strict=True):
            if not equals(mine, theirs):
                return False
        return True

    def hash_code(self, this: Instance) -> int:
        return combine_hashes(this.fields[self._own], self._base._member("GetHashCode", 0)(this) if self._base else 0)

    def to_string(self, this: Instance) -> str:
        builder = construct(catalog.definition("StringBuilder").type)
        printed = self._of(this.type)._member("PrintMembers", 1)(this, builder)
        name = "" if self._type.definition.origin == "anonymous" else f"{self._type.definition.name} "
        return f"{name}{{ {to_text(builder)}{' ' if printed else ''}}}"

    def print_members(self, this: Instance, builder: Value) -> bool:
        printed = bool(self._base and self._base._member("PrintMembers", 1)(this, builder))
        for member in self._type.definition.declared:
            if _is_printed(member):
                text = to_text(self._read(this, member.name))
                dispatch.call(builder, "Append", f"{', ' if printed else ''}{member.name} = {text}")
                printed = True
        return printed

    def deconstruct(self, names: list[str], this: Instance, *parts: Reference) -> None:
        for name, part in zip(names, parts, strict=True):
            part.set(self._read(this, name))

    def _read(self, this: Instance, name: str) -> Value:
        owners = (owner for owner in lineage(self._type) if isinstance(owner, NamedType))
        member, owner = next((m, owner) for owner in owners for m in owner.definition.members(name))
        if isinstance(member, Field):
            return copied(this.fields[self._executable.layouts.index(member)])
        getter = cast(Method, cast(Property, member).getter)
        return self._executable.function(*self._executable.overrides.resolve(this.type, getter, owner))(this)


def _is_printed(member: object) -> bool:
    if isinstance(member, Property):
        is_readable = member.getter is not None and not member.parameters and "override" not in member.modifiers
    elif isinstance(member, Field):
        is_readable = member.origin == "declared"
    else:
        return False
    return is_readable and "public" in member.modifiers and not member.is_static
