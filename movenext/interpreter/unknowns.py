"""The rules that take the place of the usual ones where a value may be unknown. A complete program has none of them.

An operation on an unknown gives another. Only a test, which `condition` compiles, turns one into a guess.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from movenext.interpreter.compiler import Code, Compiler, Function, Locator, among_unknowns
from movenext.library.standins import StandInValue, answer, callbacks, coerce
from movenext.library.standins.conditions import holds, is_null, negation, question
from movenext.library.standins.guessing import current_site
from movenext.library.standins.inventing import invent, must_be_real
from movenext.library.standins.operators import operate
from movenext.library.standins.values import ITEMS, disclose, identity, name_of, unknown_if_made_up
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics.conditions import is_null_pattern, negated
from movenext.semantics.display import display
from movenext.semantics.guesses import Topic
from movenext.semantics.hierarchy import is_subtype, without_nullable
from movenext.semantics.patterns import ComparisonPattern, TypePattern
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import Type, substitute, substitution_of
from movenext.values.objects import Array, Reference, Value
from movenext.values.strand import Frame


def condition(compiler: Compiler, node: Expression) -> Code:
    """Gives a real bool."""
    hints = compiler.executable.hints
    if hints is None:
        return compiler.expression(node)
    if operand := negated(node):
        inner = condition(compiler, operand)
        return lambda frame: not inner(frame)
    if type(node) is e.Binary and node.operator in ("&&", "||"):
        left, right = condition(compiler, node.left), condition(compiler, node.right)
        if node.operator == "&&":
            return lambda frame: left(frame) and right(frame)
        return lambda frame: left(frame) or right(frame)
    topic: Topic = "null" if type(node) is e.Is and is_null_pattern(node.pattern) else "condition"
    code, site, lean = compiler.expression(node), compiler.site(node), hints.leanings.get((node.span.start, topic))

    def test(frame: Frame) -> Value:
        value = code(frame)
        return (
            holds(value, site if site.line else current_site(), topic, lean) if type(value) is StandInValue else value
        )

    return test


def _lifted(
    compiler: Compiler,
    operands: Sequence[Expression],
    usual: Callable[..., Code],
    if_unknown: Callable[..., Value],
) -> Code:
    """`usual` compiles the operation from operands that are real. `if_unknown` takes the frame and their values."""
    held = [
        each
        if type(each) is e.Literal
        else VariableAccess(each.span, each.type, Variable("held", each.type, "temporary"))
        for each in operands
    ]
    steps = [
        (compiler.slot(place.variable, assigns=True), compiler.value(operand))
        for operand, place in zip(operands, held, strict=True)
        if type(place) is VariableAccess
    ]
    real, values = usual(*held), [*map(compiler.expression, held)]

    def run(frame: Frame) -> Value:
        is_real = True
        for slot, code in steps:
            frame[slot] = value = code(frame)
            is_real = is_real and type(value) is not StandInValue
        return real(frame) if is_real else if_unknown(frame, *[value(frame) for value in values])

    return run


def _is_users_own(operator: Method | None) -> bool:
    return operator is not None and operator.container.origin != "library" and "quality" not in operator.name


@among_unknowns(e.Binary)
def _binary(compiler: Compiler, node: e.Binary) -> Code:
    if node.operator in ("&&", "||"):
        left, right = condition(compiler, node.left), compiler.value(node.right)
        if node.operator == "&&":
            return lambda frame: left(frame) and right(frame)
        return lambda frame: left(frame) or right(frame)
    if _is_users_own(node.method):
        return compiler.usual(node)
    symbol, type = node.operator, compiler.close(node.type)
    code = _lifted(
        compiler,
        (node.left, node.right),
        lambda left, right: compiler.usual(replace(node, left=left, right=right)),
        lambda frame, left, right: operate(symbol, type, left, right),
    )
    return _text(code) if type == core.STRING else code


@among_unknowns(e.Unary)
def _unary(compiler: Compiler, node: e.Unary) -> Code:
    symbol, type = node.operator, compiler.close(node.type)
    return _lifted(
        compiler,
        (node.operand,),
        lambda operand: compiler.usual(replace(node, operand=operand)),
        lambda frame, operand: operate(symbol, type, operand),
    )


@among_unknowns(e.Conversion)
def _conversion(compiler: Compiler, node: e.Conversion) -> Code:
    if node.kind not in ("numeric", "nullable", "tuple", "user"):
        return compiler.usual(node)
    type = compiler.close(node.type)

    def convert(frame: Frame, value: StandInValue) -> Value:
        return coerce(value.part(type, core.UNKNOWN, value.name) if node.kind in ("tuple", "user") else value, type)

    return _lifted(compiler, (node.operand,), lambda operand: compiler.usual(replace(node, operand=operand)), convert)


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
            lambda frame, operand, value: operand is not None and operate(pattern.operator, core.BOOL, operand, value),
        )
    if type(pattern) is not TypePattern:
        return compiler.usual(node)
    target = compiler.close(pattern.type)
    is_null_test = is_subtype(without_nullable(compiler.close(node.operand.type)), target)
    place = compiler.locate(pattern.designation) if pattern.designation else None

    def test(frame: Frame, value: StandInValue) -> Value:
        if place:
            place(frame).set(coerce(value if is_null_test else value.as_a(target), target))
        return (
            negation(is_null(value))
            if is_null_test
            else question(value, ("is", target), f"{value.name} is {display(target)}")
        )

    return _lifted(compiler, (node.operand,), lambda operand: compiler.usual(replace(node, operand=operand)), test)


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
        lambda frame, *values: _element(type, *values),
    )


def locate_element(compiler: Compiler, node: e.ArrayAccess, usual: Callable[[e.ArrayAccess], Locator]) -> Locator:
    type = compiler.close(node.type)
    return _lifted(
        compiler,
        (node.array, *node.indices),
        lambda *operands: usual(_with_operands(node, *operands)),
        lambda frame, *values: Reference([_element(type, *values)], 0),
    )


@among_unknowns(e.Assignment)
def _assignment(compiler: Compiler, node: e.Assignment) -> Code:
    """What is stored in an unknown place is lost."""
    target = node.target
    if type(target) is not e.ArrayAccess:
        return compiler.usual(node)
    value = compiler.value(node.value)
    return _lifted(
        compiler,
        (target.array, *target.indices),
        lambda *operands: compiler.usual(replace(node, target=_with_operands(target, *operands))),
        lambda frame, *values: value(frame),
    )


@among_unknowns(e.ArrayCreation)
def _array(compiler: Compiler, node: e.ArrayCreation) -> Code:
    if node.elements is not None:
        return compiler.usual(node)
    type: Any = compiler.close(node.type)

    def create(frame: Frame, *sizes: Value) -> Value:
        # A loop up to the same unknown fills it.
        return Array(type, [None] * ITEMS) if must_be_real(type) else invent(type, f"new {display(type)}")

    return _lifted(compiler, node.sizes, lambda *sizes: compiler.usual(replace(node, sizes=list(sizes))), create)


def _text(code: Code) -> Code:
    return lambda frame: unknown_if_made_up(text) if type(text := code(frame)) is str else text


@among_unknowns(e.InterpolatedString)
def _interpolated(compiler: Compiler, node: e.InterpolatedString) -> Code:
    return _text(compiler.usual(node))


@among_unknowns(e.Opaque)
def _opaque(compiler: Compiler, node: e.Opaque) -> Code:
    """Unsafe code only computes."""
    stop, type = compiler.usual(node), compiler.close(node.type)
    return lambda frame: stop(frame) if current_world().stops_at_gaps else _pass_over(node.what, type)


def _pass_over(what: str, type: Type) -> Value:
    disclose(what.capitalize(), "is not run")
    return invent(type, what)


@among_unknowns(e.Lambda, e.DelegateCreation)
def _delegate(compiler: Compiler, node: e.Lambda | e.DelegateCreation) -> Code:
    code, site = compiler.usual(node), compiler.site(node)

    def create(frame: Frame) -> Value:
        made = code(frame)
        callbacks.hand_out(made, site)
        return made

    return create


def called_on_unknown(method: Method, owner: Type, type: Type, target_of: Callable[[Value], Function]) -> Function:
    """For a member that has no C# to run. `target_of` finds it on a real receiver."""
    from movenext.library.standins.samples import has_to_be_real, sample

    types = [substitute(each.type, substitution_of(owner)) for each in method.parameters]

    def call(receiver: StandInValue, *arguments: Value) -> Value:
        if not has_to_be_real(owner):
            return answer(method, type, types, receiver, list(arguments))
        real = sample(receiver, receiver.type if has_to_be_real(receiver.type) else owner)
        return target_of(real)(real, *arguments)

    return call
