"""`foreach`, `using` and `lock` as loops and try statements."""

from msgspec.structs import replace

from movenext.lowering.sugar.steps import Steps
from movenext.semantics import core
from movenext.semantics.expressions import Argument, ArrayAccess, Conversion, Literal, PropertyAccess
from movenext.semantics.hierarchy import is_nullable, is_value_type
from movenext.semantics.statements import Block, Declaration, ForEach, Lock, Loop, Try, Using
from movenext.semantics.symbols import Label, Property
from movenext.semantics.tree import Expression, Formula, Statement, replace_variables
from movenext.semantics.types import ArrayType


def for_each(node: ForEach) -> Statement:
    """`e = items.GetEnumerator(); try { while (e.MoveNext()) { var x = e.Current; ... } } finally { e?.Dispose(); }`"""
    type = node.collection.type
    if type == core.STRING or (isinstance(type, ArrayType) and type.rank == 1):
        return _for_each_by_index(node)
    steps, how = Steps(node.span), node.enumeration
    enumerator = steps.copy(how.get_enumerator(node.collection), "enumerator")
    body = _turn(steps, node, how.current(enumerator))
    loop = Loop(node.span, "while", (), (), [], how.move_next(enumerator), body, [], *_labels(node))
    return steps.scope(_disposing(steps, enumerator, how.dispose, loop) if how.dispose else loop)


def _for_each_by_index(node: ForEach) -> Statement:
    """`for (index = 0; index < items.Length; index = index + 1) { var x = items[index]; ... }`"""
    steps = Steps(node.span)
    items = steps.copy(node.collection, "items")
    index = steps.copy(steps.literal(0), "index")
    current: Expression
    if isinstance(items.type, ArrayType):
        current = ArrayAccess(node.span, items.type.element, items, [index])
    else:
        indexer = next(m for m in core.STRING.definition.members("this[]") if isinstance(m, Property))
        current = PropertyAccess(node.span, core.CHAR, items, indexer, core.STRING, [Argument(node.span, index, 0)])
    condition = steps.binary(index, "<", steps.get(items, "Length"))
    advance = steps.assign(index, steps.binary(index, "+", 1))
    body = _turn(steps, node, current)
    return steps.scope(Loop(node.span, "for", (), (), [], condition, body, [advance], *_labels(node)))


def _labels(node: ForEach) -> tuple[Label, Label]:
    return node.break_label, node.continue_label


def _turn(steps: Steps, node: ForEach, current: Expression) -> Statement:
    take = replace_variables(node.take, {node.placeholder: steps.convert(current, node.placeholder.type)})
    return steps.block(take, node.body, locals=node.locals, has_braces=False)


def using(node: Using) -> Statement:
    """`var x = resource; try { ... } finally { x?.Dispose(); }`"""
    steps = Steps(node.span)
    steps.locals += node.locals
    if _is_null(node.resource.value if isinstance(node.resource, Declaration) else node.resource):
        return steps.scope(*[node.resource] if isinstance(node.resource, Declaration) else [], node.body)
    if isinstance(node.resource, Declaration):
        steps.statements.append(node.resource)
        resource = steps.read(node.resource.variable)
    else:
        resource = steps.copy(node.resource, "resource")
    return steps.scope(_disposing(steps, resource, node.dispose, node.body))


def _is_null(value: Expression | None) -> bool:
    if type(value) is Conversion and not value.formulas:
        return _is_null(value.operand)
    return type(value) is Literal and value.value is None


def lock(node: Lock) -> Statement:
    """`Monitor.Enter(gate); try { ... } finally { Monitor.Exit(gate); }`"""
    steps = Steps(node.span)
    gate = steps.value(node.gate, "gate")
    release = steps.block(steps.do(node.exit(gate)))
    return steps.scope(steps.do(node.enter(gate)), Try(node.span, _braced(steps, node.body), [], release))


def _disposing(steps: Steps, resource: Expression, dispose: Formula, body: Statement) -> Statement:
    cleanup = steps.do(steps.apply(dispose, resource))
    if is_nullable(resource.type) or not is_value_type(resource.type):
        cleanup = steps.if_(steps.is_not_null(resource), cleanup)
    return Try(steps.span, _braced(steps, body), [], steps.block(cleanup))


def _braced(steps: Steps, body: Statement) -> Block:
    return replace(body, has_braces=True) if type(body) is Block else steps.block(body)
