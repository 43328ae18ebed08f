"""A name that the paste does not declare is most likely a member of the same object, which a machine must then keep.

async Task Save() {                         async Task Save() {
    await repository.SaveAsync();    =>         await this.repository.SaveAsync();
    Close();                                    this.Close();
}                                           }
"""

from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.functions import FUNCTIONS
from movenext.lowering.output import Output
from movenext.semantics.expressions import Assignment, CompoundAssignment, Increment, StandIn
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Method
from movenext.semantics.tree import map_children, walk

_ASSIGNMENTS = (Assignment, CompoundAssignment, Increment)


def qualify_own_members(output: Output, method: Method, body: Block) -> Block:
    can_capture_this = not method.is_static and method.kind != "initializer" and method.container.kind != "struct"
    if not (can_capture_this and output.holds(method, [StandIn])):
        return body
    targets = (node.target for node in walk(body) if isinstance(node, _ASSIGNMENTS))
    assigned = {target.site.path for target in targets if type(target) is StandIn}

    def visit(node: Any) -> Any:
        if type(node) in FUNCTIONS and "static" in node.method.modifiers:
            return node
        node = map_children(node, visit)
        if type(node) is StandIn and not node.site.has_receiver and _reads_like_a_member(node.site, assigned, output):
            return replace(node, receiver=Factory(node.span).this(method.container.type))
        return node

    qualified: Block = visit(body)
    return qualified


def _reads_like_a_member(site: StandInSite, assigned: set[str], output: Output) -> bool:
    """A capital suggests a type or a constant, unless it is called or assigned."""
    is_written = output.unit.source.text.startswith(site.name, site.span.start)
    if site.form not in ("read", "call") or site.path != site.name or not is_written:
        return False
    if site.form == "call":
        return not any(using.is_static for using in output.unit.usings)
    return (site.name in assigned or not site.name[0].isupper()) and not site.name.startswith("s_")
