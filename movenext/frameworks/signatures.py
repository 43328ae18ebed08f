"""Reading a method's signature, to tell who would call it."""

from movenext.semantics.hierarchy import ancestors
from movenext.semantics.symbols import Method, TypeDefinition
from movenext.semantics.types import StandInType, mentioned


def undeclared_bases(method: Method) -> list[str]:
    """The simple names of the base classes and interfaces of its class that the paste does not declare."""
    return [_simple_name(each) for each in ancestors(method.container.type) if isinstance(each, StandInType)]


def undeclared_results(method: Method) -> list[str]:
    return [_simple_name(each) for each in mentioned(method.return_type) if isinstance(each, StandInType)]


def methods_of(owner: TypeDefinition) -> list[Method]:
    """The methods that can be called on an instance with made-up arguments."""
    return [
        each
        for each in owner.declared
        if isinstance(each, Method) and each.kind == "method" and not (each.is_static or each.type_parameters)
        if "abstract" not in each.modifiers and not any(parameter.ref_kind for parameter in each.parameters)
    ]


def is_action(method: Method) -> bool:
    """Whether it is a controller's action, in either generation of ASP.NET. A request ends when it does."""
    if any(attribute == "Route" or attribute.startswith("Http") for attribute in method.attributes):
        return True
    is_a_controller = any("Controller" in base or base in ("PageModel", "Hub") for base in undeclared_bases(method))
    gives_a_result = any(name.endswith("ActionResult") for name in undeclared_results(method))
    return method.kind == "method" and "public" in method.modifiers and (is_a_controller or gives_a_result)


def _simple_name(type: StandInType) -> str:
    return (type.name or "").rpartition(".")[2]
