"""The members that records and anonymous types are given. They have no bodies: the interpreter supplies them."""

from movenext.binding.compilation import Compilation
from movenext.binding.declarations.drafts import Draft
from movenext.binding.rules.members import lookup
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.hierarchy import base_of
from movenext.semantics.symbols import Declared, Field, Method, MethodKind, Property, TypeDefinition, Variable
from movenext.semantics.types import NamedType, Type, TypeParameter
from movenext.source.text import NOWHERE, Span

_PUBLIC = frozenset({"public"})
_OVERRIDE = _PUBLIC | {"override"}


def add_positional_properties(draft: Draft) -> None:
    definition, compilation = draft.definition, draft.parts[0].scope.compilation
    primary = compilation.primary_constructors.get(definition)
    if primary is None:
        return
    for parameter in primary.method.parameters:
        found = lookup(definition.type, parameter.name)
        if not any(isinstance(member, Field | Property) and "abstract" not in member.modifiers for member, _ in found):
            modifiers = _OVERRIDE if found else _PUBLIC
            primary.fields[parameter] = _add_property(
                definition, parameter.name, parameter.type, parameter.span, modifiers
            )
            for property in definition.members(parameter.name):
                property.attributes = parameter.attributes


def add_record_members(draft: Draft) -> None:
    definition = draft.definition
    own = definition.type
    _add_object_overrides(definition)
    _synthesize(definition, "Equals", _PUBLIC | {"virtual"}, core.BOOL, Variable("other", own, "parameter"))
    is_derived = any(member.name == "PrintMembers" and owner != own for member, owner in lookup(own, "PrintMembers"))
    builder = Variable("builder", catalog.definition("StringBuilder").type, "parameter")
    modifiers = frozenset({"protected", "override" if is_derived else "virtual"})
    _synthesize(definition, "PrintMembers", modifiers, core.BOOL, builder)
    for name in ("op_Equality", "op_Inequality"):
        operands = Variable("left", own, "parameter"), Variable("right", own, "parameter")
        _synthesize(definition, name, _PUBLIC | {"static"}, core.BOOL, *operands, kind="operator")
    base = base_of(own)
    if is_derived and isinstance(base, NamedType) and any(map(is_copy_constructor, definition.members(".ctor"))):
        original = Variable("original", base.definition.type, "parameter")
        _synthesize(base.definition, ".ctor", frozenset({"protected"}), core.VOID, original, kind="constructor")
    primary = draft.parts[0].scope.compilation.primary_constructors.get(definition)
    if primary and primary.method.parameters:
        parts = [Variable(each.name, each.type, "parameter", ref_kind="out") for each in primary.method.parameters]
        _synthesize(definition, "Deconstruct", _PUBLIC, core.VOID, *parts)


def is_copy_constructor(member: Declared) -> bool:
    if not isinstance(member, Method) or "record" not in member.container.modifiers:
        return False
    return [parameter.type for parameter in member.parameters] == [member.container.type]


def anonymous_type(names: tuple[str, ...], compilation: Compilation) -> TypeDefinition:
    """Generic in the type of each property, as in Roslyn, so that it never mentions a method's type parameters."""
    if names not in compilation.anonymous_types:
        number = len(compilation.anonymous_types)
        type_parameters = tuple(TypeParameter(f"T{index + 1}") for index in range(len(names)))
        definition = compilation.anonymous_types[names] = TypeDefinition(
            f"<>f__AnonymousType{number}",
            "class",
            "anonymous",
            type_parameters=type_parameters,
            modifiers=frozenset({"sealed"}),
            legal_name=f"Anonymous{number + 1}",
        )
        parameters = [Variable(name, type, "parameter") for name, type in zip(names, type_parameters, strict=True)]
        for parameter in parameters:
            _add_property(definition, parameter.name, parameter.type, NOWHERE, _PUBLIC)
        _synthesize(definition, ".ctor", _PUBLIC, core.VOID, *parameters, kind="constructor")
        _add_object_overrides(definition)
        compilation.types.append(definition)
    return compilation.anonymous_types[names]


def _add_property(definition: TypeDefinition, name: str, type: Type, span: Span, modifiers: frozenset[str]) -> Field:
    backing = Field(name=name, container=definition, span=span, type=type, origin="backing")

    def accessor(prefix: str, returns: Type, *parameters: Variable) -> Method:
        return Method(
            name=f"{prefix}_{name}",
            container=definition,
            modifiers=modifiers,
            span=span,
            kind="accessor",
            parameters=parameters,
            return_type=returns,
            backing=backing,
        )

    getter, setter = accessor("get", type), accessor("set", core.VOID, Variable("value", type, "parameter"))
    if definition.kind == "class" or "readonly" in definition.modifiers:
        setter.modifiers |= {"init"}
    definition.add(backing, named=False)
    definition.add(
        Property(
            name=name, container=definition, modifiers=modifiers, span=span, type=type, getter=getter, setter=setter
        )
    )
    definition.add(getter)
    definition.add(setter)
    return backing


def _add_object_overrides(definition: TypeDefinition) -> None:
    _synthesize(definition, "Equals", _OVERRIDE, core.BOOL, Variable("obj", core.OBJECT, "parameter"))
    _synthesize(definition, "GetHashCode", _OVERRIDE, core.INT)
    if not any("sealed" in member.modifiers for member, _ in lookup(definition.type, "ToString")):
        _synthesize(definition, "ToString", _OVERRIDE, core.STRING)


def _synthesize(
    definition: TypeDefinition,
    name: str,
    modifiers: frozenset[str],
    returns: Type,
    *parameters: Variable,
    kind: MethodKind = "method",
) -> None:
    """Adds a generated member, unless the user declared it."""
    types = [parameter.type for parameter in parameters]
    written = (member for member in definition.members(name) if isinstance(member, Method))
    if not any([parameter.type for parameter in method.parameters] == types for method in written):
        definition.add(
            Method(
                name=name,
                container=definition,
                modifiers=modifiers,
                kind=kind,
                parameters=parameters,
                return_type=returns,
            )
        )
