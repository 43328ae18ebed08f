"""The delegate type that a lambda or a method group has by itself, as after `var`."""

from collections.abc import Sequence

from msgspec.structs import replace

from movenext.binding.compilation import Compilation
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.expressions import Literal
from movenext.semantics.symbols import Method, TypeDefinition, Variable
from movenext.semantics.types import ArrayType, Type, TypeParameter


def natural_delegate(parameters: Sequence[Variable], return_type: Type, compilation: Compilation) -> Type:
    """An `Action` or a `Func`, unless those cannot express the signature."""
    is_void = return_type == core.VOID
    arguments = [
        each.type.element if each.is_params and isinstance(each.type, ArrayType) else each.type for each in parameters
    ]
    arguments += [] if is_void else [return_type]
    if not any(each.ref_kind or each.constant or each.is_params for each in parameters):
        for definition in catalog.named("Action" if is_void else "Func"):
            if len(definition.type_parameters) == len(arguments):
                return definition.of(*arguments)
    key = (is_void, *[(each.ref_kind, each.is_params, _default(each)) for each in parameters])
    if key not in compilation.anonymous_delegates:
        compilation.anonymous_delegates[key] = _declare(parameters, is_void, len(compilation.anonymous_delegates))
        compilation.types.append(compilation.anonymous_delegates[key])
    return compilation.anonymous_delegates[key].of(*arguments)


def _default(parameter: Variable) -> object:
    return (parameter.constant.value,) if isinstance(parameter.constant, Literal) else parameter.constant is not None


def _declare(parameters: Sequence[Variable], is_void: bool, number: int) -> TypeDefinition:
    types = tuple(TypeParameter(f"T{index + 1}") for index in range(len(parameters) + (not is_void)))
    definition = TypeDefinition(
        f"<>f__AnonymousDelegate{number}",
        "delegate",
        "anonymous",
        type_parameters=types,
        legal_name=f"AnonymousDelegate{number + 1}",
    )
    generic = [
        replace(each, name=f"arg{index + 1}", type=ArrayType(types[index]) if each.is_params else types[index])
        for index, each in enumerate(parameters)
    ]
    definition.add(
        Method(
            name="Invoke",
            container=definition,
            modifiers=frozenset({"public"}),
            parameters=tuple(generic),
            return_type=core.VOID if is_void else types[-1],
        )
    )
    return definition
