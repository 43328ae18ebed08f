"""The rules that take the place of the usual ones where a value may be unknown. A complete program has none of them.

An operation on an unknown gives another. Only a test, which `condition` compiles, turns one into a guess.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from movenext.interpreter.compiler import Compiler, Place, among_unknowns, in_frame
from movenext.interpreter.emitter import Code
from movenext.interpreter.routines import Function
from movenext.library.standins import StandInValue, callbacks, coerce
from movenext.library.standins.conditions import holds, is_null, negation, on_other_data, question
from movenext.library.standins.guessing import current_site
from movenext.library.standins.inventing import invent, must_be_real
from movenext.library.standins.operators import operate
from movenext.library.standins.values import ITEMS, disclose, identity, name_of, unknown_if_made_up
from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics.conditions import is_null_pattern, negated
from movenext.semantics.display import display
from movenext.semantics.guesses import Topic
from movenext.semantics.hierarchy import is_subtype, without_nullable
from movenext.semantics.patterns import ComparisonPattern, TypePattern
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess
from movenext.semantics.types import StandInType, Type, substitute, substitution_of
from movenext.values.objects import Array, Reference, Value


def condition(compiler: Compiler, node: Expression) -> Code:
    """Compiles a condition to a real bool, making a guess if its value is unknown."""
    python, hints = compiler.python, compiler.executable.hints
    if hints is None or type(node) is e.Literal:
        return compiler.expression(node)
    if python.is_deep:
        return compiler.outline(lambda: condition(compiler, node))
    if operand := negated(node):
        return python.bounded(f"(not {condition(compiler, operand)})")
    if type(node) is e.Binary and node.operator in ("&&", "||"):
        return short_circuit(compiler, node, partial(condition, compiler, node.right))
    topic: Topic = "null" if type(node) is e.Is and is_null_pattern(node.pattern) else "condition"
    site, default_branch = compiler.site(node), hints.default_branches.get((node.span.start, topic))
    text = (
        " ".join(compiler.executable.program.unit.source[node.span].split())
        if default_branch or node.span in hints.on_data
        else ""
    )
    if topic == "null" and default_branch and not default_branch.is_implied and not text.endswith("null"):
        default_branch = None  # It is the `?.` in `a?.b is null`, which starts where the written test does.

    written = text if _compares(node, text) else ""

    def guess(value: StandInValue) -> Value:
        return holds(value, site if site.line else current_site(), topic, default_branch, written)

    value = python.hold(compiler.expression(node))
    override = partial(on_other_data, site=site, text=text)

    def real() -> Code:
        if node.span not in hints.on_data or topic == "null":
            return value
        return f"({python.apply(override, value)} if thread.world.overrides_data else {value})"

    return _unless_unknown(compiler, [value], partial(python.apply, guess, value), real)


def _compares(node: Expression, text: str) -> bool:
    """Whether `node` is the comparison that `text` spells, and not one that lowering derived from it."""
    symbol = node.operator if type(node) is e.Binary else node.site.name if type(node) is e.StandIn else ""
    return symbol in ("==", "!=", "<", "<=", ">", ">=") and symbol in text


def short_circuit(compiler: Compiler, node: e.Binary, right: Callable[[], Code]) -> Code:
    python, left, is_or = compiler.python, condition(compiler, node.left), node.operator == "||"
    return python.bounded(python.choose(f"not {left}" if is_or else left, right, lambda: python.constant(is_or)))


def _unless_unknown(
    compiler: Compiler, values: Sequence[Code], if_unknown: Callable[[], str], usual: Callable[[], Code]
) -> Code:
    """Emits a branch on whether any of `values` is unknown.

    The code from `if_unknown` is evaluated at once, so it may have effects.
    """
    python = compiler.python
    python.is_leaf = False
    test = " or ".join(f"type({value}) is {python.constant(StandInValue)}" for value in values)
    return python.hold(python.choose(test, if_unknown, usual)) if values else usual()


def _lifted(
    compiler: Compiler, operands: Sequence[Expression], usual: Callable[..., Code], if_unknown: Callable[..., str]
) -> Code:
    """`usual` compiles the operation from operands that are real, and `if_unknown` from the code of their values."""
    held, values, suspects = list(operands), [], []
    for index, operand in enumerate(operands):
        value = compiler.value(operand)
        if type(operand) is not e.Literal:
            variable = Variable("held", operand.type, "temporary")
            held[index] = VariableAccess(operand.span, operand.type, variable)
            suspects.append(value := in_frame(compiler.slot(variable, assigns=True)).store(compiler.python, value))
        values.append(value)
    return _unless_unknown(compiler, suspects, partial(if_unknown, *values), partial(usual, *held))


def _applying(compiler: Compiler, function: Callable[..., Value]) -> Callable[..., str]:
    return partial(compiler.python.apply, function)


def _is_users_own(operator: Method | None) -> bool:
    return operator is not None and operator.container.origin != "library" and "quality" not in operator.name


@among_unknowns(e.Binary)
def _binary(compiler: Compiler, node: e.Binary) -> Code:
    if node.operator in ("&&", "||") or _is_users_own(node.method):
        return compiler.usual(node)
    symbol, type = node.operator, compiler.close(node.type)
    code = _lifted(
        compiler,
        (node.left, node.right),
        lambda left, right: compiler.usual(replace(node, left=left, right=right)),
        _applying(compiler, partial(operate, symbol, type)),
    )
    return _text(compiler, code) if type == core.STRING else code


@among_unknowns(e.Unary)
def _unary(compiler: Compiler, node: e.Unary) -> Code:
    symbol, type = node.operator, compiler.close(node.type)
    return _lifted(
        compiler,
        (node.operand,),
        lambda operand: compiler.usual(replace(node, operand=operand)),
        _applying(compiler, partial(operate, symbol, type)),
    )


@among_unknowns(e.Conversion)
def _conversion(compiler: Compiler, node: e.Conversion) -> Code:
    if node.kind not in ("numeric", "nullable", "tuple", "user"):
        return compiler.usual(node)
    type = compiler.close(node.type)

    def convert(value: StandInValue) -> Value:
        return coerce(value.part(type, core.UNKNOWN, value.name) if node.kind in ("tuple", "user") else value, type)

    return _lifted(
        compiler,
        (node.operand,),
        lambda operand: compiler.usual(replace(node, operand=operand)),
        _applying(compiler, convert),
    )


@among_unknowns(e.Is)
def _is(compiler: Compiler, node: e.Is) -> Code:
    pattern = node.pattern
    if inner := negated(node):
        return compiler.expression(e.Unary(node.span, core.BOOL, "!", inner))
    if type(pattern) is ComparisonPattern:
        return _lifted(
            compiler,
            (node.operand, pattern.value),
            lambda operand, value: compiler.usual(
                replace(node, operand=operand, pattern=replace(pattern, value=value))
            ),
            _applying(compiler, partial(_compare, pattern.operator)),
        )
    if type(pattern) is not TypePattern:
        return compiler.usual(node)
    target = compiler.close(pattern.type)
    is_null_test = is_subtype(without_nullable(compiler.close(node.operand.type)), target)
    designation = pattern.designation

    def test(place: Reference | None, value: StandInValue) -> Value:
        if place:
            place.set(coerce(value if is_null_test else value.as_a(target), target))
        if is_null_test:
            return negation(is_null(value))
        return question(value, ("is", target), f"{value.name} is {display(target)}")

    return _lifted(
        compiler,
        (node.operand,),
        lambda operand: compiler.usual(replace(node, operand=operand)),
        lambda value: compiler.python.apply(test, compiler.reference(designation) if designation else "None", value),
    )


def _compare(symbol: str, operand: Value, value: Value) -> Value:
    return operand is not None and operate(symbol, core.BOOL, operand, value)


def _element(type: Type, array: Value, *indices: Value) -> Value:
    unknown = next(each for each in (array, *indices) if isinstance(each, StandInValue))
    if unknown is array and len(indices) == 1 and isinstance(indices[0], int):
        return coerce(unknown.item(indices[0]), type)
    name = f"{name_of(array)}[{', '.join(map(name_of, indices))}]"
    return coerce(unknown.part(tuple(map(identity, (array, *indices))), core.UNKNOWN, name), type)


def _with_operands(node: e.ArrayAccess, array: Expression, *indices: Expression) -> e.ArrayAccess:
    return replace(node, array=array, indices=list(indices))


@among_unknowns(e.ArrayAccess)
def _read_element(compiler: Compiler, node: e.ArrayAccess) -> Code:
    type = compiler.close(node.type)
    return _lifted(
        compiler,
        (node.array, *node.indices),
        lambda *operands: compiler.usual(_with_operands(node, *operands)),
        _applying(compiler, partial(_element, type)),
    )


def locate_element(compiler: Compiler, node: e.ArrayAccess, usual: Callable[[e.ArrayAccess], Place]) -> Place:
    type = compiler.close(node.type)
    reference = _lifted(
        compiler,
        (node.array, *node.indices),
        lambda *operands: usual(_with_operands(node, *operands)).reference(compiler.python),
        _applying(compiler, lambda *values: Reference([_element(type, *values)], 0)),
    )
    return Place(compiler.python.hold(reference))


@among_unknowns(e.Assignment)
def _assignment(compiler: Compiler, node: e.Assignment) -> Code:
    """What is stored in an unknown place is lost."""
    target = node.target
    if type(target) is not e.ArrayAccess:
        return compiler.usual(node)
    return _lifted(
        compiler,
        (target.array, *target.indices),
        lambda *operands: compiler.usual(replace(node, target=_with_operands(target, *operands))),
        lambda *values: compiler.value(node.value),
    )


@among_unknowns(e.ArrayCreation)
def _array(compiler: Compiler, node: e.ArrayCreation) -> Code:
    if node.elements is not None:
        return compiler.usual(node)
    type: Any = compiler.close(node.type)

    def create(*sizes: Value) -> Value:
        # A loop up to the same unknown fills it.
        return Array(type, [None] * ITEMS) if must_be_real(type) else invent(type, f"new {display(type)}")

    return _lifted(
        compiler,
        node.sizes,
        lambda *sizes: compiler.usual(replace(node, sizes=list(sizes))),
        _applying(compiler, create),
    )


def _text(compiler: Compiler, code: Code) -> Code:
    python = compiler.python
    return python.hold(python.apply(lambda text: unknown_if_made_up(text) if type(text) is str else text, code))


@among_unknowns(e.InterpolatedString)
def _interpolated(compiler: Compiler, node: e.InterpolatedString) -> Code:
    return _text(compiler, compiler.usual(node))


@among_unknowns(e.Opaque)
def _opaque(compiler: Compiler, node: e.Opaque) -> Code:
    """Skips what is done with pointers, and gives an unknown. The body of a `fixed` is ordinary code, and runs."""
    python, type = compiler.python, compiler.close(node.type)
    with python.block("if thread.world.stops_at_gaps:"):
        compiler.usual(node)
    if node.parts and isinstance(body := node.parts[-1], Statement):
        compiler.statement(body)
        return python.constant(None)
    return python.hold(python.apply(partial(_pass_over, node.what, type)))


def _pass_over(what: str, type: Type) -> Value:
    disclose(what.capitalize(), "is not run")
    return invent(type, what)


@among_unknowns(e.Default, e.TypeOf, e.ObjectCreation)
def _of_a_type(compiler: Compiler, node: e.Default | e.TypeOf | e.ObjectCreation) -> Code:
    """An undeclared type may be a struct or an enum, so not even its `default` is known."""
    type, source = compiler.close(node.type), compiler.executable.program.unit.source
    subject = compiler.close(node.operand_type) if isinstance(node, e.TypeOf) else type
    is_written = not isinstance(node, e.Default) or source[node.span].startswith("default")
    if not (isinstance(subject, StandInType) and is_written) or compiler.executable.program.is_complete:
        return compiler.usual(node)
    return compiler.python.hold(compiler.python.apply(partial(invent, type, source[node.span].partition("\n")[0])))


@among_unknowns(e.Lambda, e.DelegateCreation)
def _delegate(compiler: Compiler, node: e.Lambda | e.DelegateCreation) -> Code:
    python = compiler.python
    made, python.is_leaf = python.hold(compiler.usual(node)), False
    python.line(python.apply(callbacks.hand_out, made, python.constant(compiler.site(node))))
    return made


def called_on_unknown(method: Method, owner: Type, type: Type, target_of: Callable[[Value], Function]) -> Function:
    """A call, on an unknown receiver, of a member with no C# body. `target_of` finds the member on a real receiver."""
    from movenext.library.standins.acting import answer
    from movenext.library.standins.samples import has_to_be_real, sample

    types = [substitute(each.type, substitution_of(owner)) for each in method.parameters]

    def call(receiver: StandInValue, *arguments: Value) -> Value:
        if not has_to_be_real(owner):
            return answer(method, type, types, receiver, list(arguments))
        real = sample(receiver, receiver.type if has_to_be_real(receiver.type) else owner)
        return target_of(real)(real, *arguments)

    return call
