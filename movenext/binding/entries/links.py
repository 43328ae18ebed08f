"""Undeclared calls that mean a method pasted elsewhere, as when a question quotes a controller and then its service.

public ActionResult Details(int id) => View(_service.GetAsync(id).Result);
public async Task<Item> GetAsync(int id) { … }
"""

from movenext.binding.entries.uses import Uses
from movenext.binding.rules.conversions import converts
from movenext.frameworks.running import roles_with
from movenext.library.standins.roles import PLAIN
from movenext.semantics.expressions import StandIn
from movenext.semantics.symbols import Method
from movenext.semantics.types import StandInType


def link_calls(uses: Uses) -> dict[str, Method]:
    """The pasted method for each such call, by the call's path. `uses` learns of each as a call like any other."""
    links: dict[str, Method] = {}
    for caller, body in uses.bodies.items():
        for call in body.calls_to_stand_ins:
            named = uses.by_name.get(call.site.name, ()) if _could_be_the_users(call) else ()
            fitting = [method for method in named if _fits(call, caller, method, uses)]
            if len(fitting) == 1:
                links[call.site.path] = fitting[0]
                uses.add_call(caller, fitting[0])
    return links


def _could_be_the_users(call: StandIn) -> bool:
    """Whether it is a bare call, or one on a variable of which nothing is known."""
    holder = call.site.path.rpartition(".")[0]
    type = call.receiver.type if call.receiver else call.site.owner
    if type is None:
        return True
    return isinstance(type, StandInType) and "." not in holder and roles_with().find(type.name, holder) is PLAIN


def _fits(call: StandIn, caller: Method, method: Method, uses: Uses) -> bool:
    is_loose = method.container.origin == "wrapper"
    if method.kind != "method" or method.type_parameters or method.attributes or "override" in method.modifiers:
        return False
    if method.container is caller.container and (not is_loose or caller.kind != "method"):
        return False
    if not is_loose and not _is_named_after(call, method.container.name):
        return False
    # A method that passes its work on to a namesake is a wrapper around that, and not the thing itself.
    for body in uses.reached_from([method]):
        if body is uses.bodies[caller] or any(each.site.path == call.site.path for each in body.calls_to_stand_ins):
            return False
    required = sum(each.constant is None for each in method.parameters)
    return required <= len(call.arguments) <= len(method.parameters) and all(
        not parameter.ref_kind and converts(argument.value, parameter.type)
        for argument, parameter in zip(call.arguments, method.parameters, strict=False)
    )


def _is_named_after(call: StandIn, class_name: str) -> bool:
    """Whether the receiver is named after the class, as `_service` and `orderService` are after `OrderService`."""
    holder = call.site.path.rpartition(".")[0].removeprefix("m_").strip("_").lower()
    return bool(holder) and holder in class_name.lower()
