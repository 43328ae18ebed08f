"""Which object initializers stay whole although they await.

Roslyn makes the object first and sets its members between the awaits. C# cannot spell that for `init` or `required`
members, so where nothing could tell the difference the values come first:

    new Dto { Id = NextId(), Name = await ReadAsync() }     =>      saved = NextId();
                                                                    awaited = await ReadAsync();
                                                                    new Dto { Id = saved, Name = awaited }
"""

from collections.abc import Mapping

from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics.hierarchy import ancestor_of, lineage
from movenext.semantics.statements import Block, ExpressionStatement, Prologue
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression, Node, VariableAccess, walk
from movenext.semantics.types import ArrayType, NamedType, StandInType, Type

Bodies = Mapping[Method, Block]
"""The bodies of the user's members."""

_PASSIVE = (
    Block,
    Prologue,
    ExpressionStatement,
    VariableAccess,
    e.Assignment,
    e.Argument,
    e.This,
    e.Literal,
    e.Default,
)


def sets_undeclared_init(node: e.Initialized) -> bool:
    """Whether it may set an `init` member of a type that the user did not declare, which nothing else could reach."""
    if node.form == "nested":
        return False
    if isinstance(node.type, StandInType) or e.StandIn in map(type, _targets(node)):
        return True
    return any(
        setter is None or ("init" in setter.modifiers and setter.container.origin != "source")
        for setter in _setters(node)
    )


def is_plain_data(node: e.Initialized, bodies: Bodies) -> bool:
    """Whether it has `init` or `required` members, and neither making the object nor setting them can be observed."""
    needs_init = any(setter and "init" in setter.modifiers for setter in _setters(node))
    if node.form == "nested" or not (needs_init or (node.form == "new" and has_required_members(node.type))):
        return False
    if len(_targets(node)) < len(node.steps) or not all(map(_only_stores, _targets(node))):
        return False
    if node.form == "with":
        return not any(_copies(method, node.type) for method in bodies)
    return type(node.subject) is e.ObjectCreation and _is_unobservable(node.subject.constructor, bodies, ())


def has_required_members(type: Type) -> bool:
    members = (m for owner in lineage(type) if isinstance(owner, NamedType) for m in owner.definition.declared)
    return any("required" in member.modifiers for member in members)


def _targets(node: e.Initialized) -> list[Expression]:
    return [step.target for step in node.steps if type(step) is e.Assignment]


def _setters(node: e.Initialized) -> list[Method | None]:
    return [target.property.setter for target in _targets(node) if type(target) is e.PropertyAccess]


def _only_stores(target: Expression) -> bool:
    if type(target) is not e.PropertyAccess:
        return type(target) is e.FieldAccess
    accessors = [each for each in (target.property.getter, target.property.setter) if each]
    return all(each.backing and each.modifiers.isdisjoint(("virtual", "override")) for each in accessors)


def _copies(method: Method, record: Type) -> bool:
    """Whether it is a copy constructor that cloning `record` may run."""
    own = method.container.type
    if method.name != ".ctor" or [parameter.type for parameter in method.parameters] != [own]:
        return False
    return bool(
        ancestor_of(record, method.container) or (isinstance(record, NamedType) and ancestor_of(own, record.definition))
    )


def _is_unobservable(method: Method | None, bodies: Bodies, callers: tuple[Method, ...]) -> bool:
    """A constructor or a field's initializer that only fills its object with arguments, constants and empty lists."""
    if method is None:
        return True
    if method not in bodies or method in callers or method.container.members(".cctor"):
        return False

    def is_silent(node: Node) -> bool:
        match node:
            case e.Call(receiver=e.This(), method=Method(kind="constructor" | "initializer")):
                return _is_unobservable(node.method, bodies, (*callers, method))
            case e.FieldAccess(receiver=e.This()) | e.PropertyAccess(receiver=e.This()):
                return _only_stores(node)
            case e.FieldAccess():
                return node.field.constant is not None
            case e.PropertyAccess():
                return node.owner == core.STRING and node.property.name == "Empty"
            case e.ObjectCreation(arguments=[]) | e.CollectionExpression(elements=[]):
                return _is_collection(node.type)
            case e.Conversion():
                return node.kind in ("identity", "reference", "box") or (
                    type(node.operand) is e.Literal and not node.formulas
                )
        return isinstance(node, _PASSIVE)

    return all(map(is_silent, walk(bodies[method])))


def _is_collection(type: Type) -> bool:
    if not isinstance(type, NamedType):
        return isinstance(type, ArrayType)
    return type.definition.origin == "library" and type.definition.namespace == "System.Collections.Generic"
