"""Choosing a unary or binary operator: the user's or the library's first, then the predefined ones."""

from collections.abc import Iterator, Sequence

from movenext.binding.operator_names import BINARY_METHOD_NAMES, UNARY_METHOD_NAMES
from movenext.binding.rules.conversions import cast, convert, converts, is_null
from movenext.binding.rules.members import lookup
from movenext.binding.rules.overloads import Given, resolve
from movenext.binding.rules.pending import Pending
from movenext.semantics import core
from movenext.semantics.expressions import Binary, Default, Literal, Overflow, Unary
from movenext.semantics.hierarchy import is_nullable, is_value_type, kind_of, underlying_type, without_nullable
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression
from movenext.semantics.types import Type, TypeParameter
from movenext.source.text import Span

_INTEGERS: tuple[Type, ...] = (core.INT, core.UINT, core.LONG, core.ULONG)
_NUMBERS = (*_INTEGERS, core.FLOAT, core.DOUBLE, core.DECIMAL)
_EQUALITY = ("==", "!=")
_COMPARISONS = (*_EQUALITY, "<", ">", "<=", ">=")
_SHIFTS = ("<<", ">>", ">>>")
_BINARY_OPERAND_TYPES: dict[str, tuple[Type, ...]] = {
    **dict.fromkeys(("+", "-", "*", "/", "%", *_COMPARISONS), _NUMBERS),
    **dict.fromkeys(_EQUALITY, (*_NUMBERS, core.BOOL, core.STRING)),
    **dict.fromkeys(("&", "|", "^"), (*_INTEGERS, core.BOOL)),
    **dict.fromkeys(("&&", "||"), (core.BOOL,)),
    **dict.fromkeys(_SHIFTS, _INTEGERS),
}
_UNARY_OPERAND_TYPES: dict[str, tuple[Type, ...]] = {
    "+": _NUMBERS,
    "-": tuple(type for type in _NUMBERS if type not in (core.UINT, core.ULONG)),
    "!": (core.BOOL,),
    "~": _INTEGERS,
}
_BUILT_IN = frozenset({*core.NUMERIC_TYPES, core.BOOL, core.STRING, core.OBJECT, core.UNTYPED})
_SMALLEST: dict[tuple[Type, int], Type] = {(core.UINT, 2**31): core.INT, (core.ULONG, 2**63): core.LONG}


def _lift(type: Type, is_lifted: bool) -> Type:
    return core.NULLABLE.of(type) if is_lifted and is_value_type(type) and not is_nullable(type) else type


def _declared_operator(
    name: str, operands: Sequence[Expression], overflow: Overflow
) -> tuple[Method, Type, list[Expression], Type] | None:
    """The operator that an operand's type declares, with its owner, the converted operands and the result type."""
    if overflow == "checked" and (checked := _declared_operator(name.replace("op_", "op_Checked"), operands, None)):
        return checked
    types = dict.fromkeys(without_nullable(operand.type) for operand in operands)
    found = (pair for type in types if type not in _BUILT_IN for pair in lookup(type, name))
    candidates = [(member, owner) for member, owner in found if isinstance(member, Method)]
    if not candidates:
        return None
    choice = resolve(candidates, [Given(operand) for operand in operands])
    is_lifted = choice is None and any(is_nullable(operand.type) for operand in operands)
    if is_lifted:
        bare = [Default(o.span, without_nullable(o.type)) if is_nullable(o.type) else o for o in operands]
        choice = resolve(candidates, [Given(operand) for operand in bare])
    if choice is None or not isinstance(choice.member, Method):
        return None
    converted = [convert(o, _lift(target, is_lifted)) for o, target in zip(operands, choice.targets, strict=True)]
    is_abstract = kind_of(choice.owner) == "interface"
    owner = next((type for type in types if is_abstract and isinstance(type, TypeParameter)), choice.owner)
    return choice.member, owner, converted, _lift(choice.type, is_lifted and choice.type != core.BOOL)


def bind_binary(
    span: Span, operator: str, left: Expression, right: Expression, overflow: Overflow
) -> Expression | None:
    if left.type is right.type and left.type in _BINARY_OPERAND_TYPES[operator] and operator not in _SHIFTS:
        type = core.BOOL if operator in _COMPARISONS else left.type
        return Binary(span, type, operator, left, right, None, None, overflow)
    if core.VOID in (left.type, right.type):
        return None
    if declared := _declared_operator(BINARY_METHOD_NAMES.get(operator, ""), (left, right), overflow):
        method, owner, (left, right), type = declared
        return Binary(span, type, operator, left, right, method, owner, overflow)
    left, right = _settled(left, right), _settled(right, left)
    if isinstance(left, Pending) or isinstance(right, Pending):
        return None
    for left_type, right_type, result in _predefined(operator, left, right):
        if converts(left, left_type) and converts(right, right_type):
            type = core.BOOL if operator in _COMPARISONS else result
            return Binary(
                span, type, operator, convert(left, left_type), convert(right, right_type), None, None, overflow
            )
    return None


def _settled(operand: Expression, other: Expression) -> Expression:
    """`default` or a lambda takes the type of the other operand."""
    if not isinstance(operand, Pending):
        return operand
    if other.type != core.UNTYPED and operand.fits(other.type):
        return operand.bind(other.type)
    return operand.natural() or operand


def _predefined(operator: str, left: Expression, right: Expression) -> Iterator[tuple[Type, Type, Type]]:
    """The signatures to try, best first, as left, right and result."""
    types = (left.type, right.type)
    has_null = is_null(left) or is_null(right)
    is_lifted = has_null or any(map(is_nullable, types))
    other = right.type if is_null(left) else left.type
    if operator == "+" and (core.STRING in types or (has_null and other == core.OBJECT)):
        left_type, right_type = (core.STRING if t in (core.STRING, core.UNTYPED) else core.OBJECT for t in types)
        yield left_type, right_type, core.STRING
    if operator in _EQUALITY and has_null:
        compared = _lift(other, True) if is_value_type(other) else core.OBJECT
        yield compared, compared, core.BOOL
    for type in map(without_nullable, types):
        if kind_of(type) == "enum":
            yield from _enum_signatures(operator, _lift(type, is_lifted), _lift(underlying_type(type), is_lifted))
        elif kind_of(type) == "delegate" and operator in ("+", "-", *_EQUALITY):
            yield type, type, type
    for type in _BINARY_OPERAND_TYPES[operator]:
        lifted = _lift(type, is_lifted and operator not in ("&&", "||"))
        yield lifted, _lift(core.INT, is_lifted) if operator in _SHIFTS else lifted, lifted
    if operator in _EQUALITY and not any(map(is_value_type, types)):
        yield core.OBJECT, core.OBJECT, core.BOOL


def _enum_signatures(operator: str, enum: Type, number: Type) -> list[tuple[Type, Type, Type]]:
    if operator == "+":
        return [(enum, number, enum), (number, enum, enum)]
    if operator == "-":
        return [(enum, number, enum), (enum, enum, number), (number, enum, enum)]
    return [(enum, enum, enum)] if operator in ("&", "|", "^", *_COMPARISONS) else []


def bind_unary(span: Span, operator: str, operand: Expression, overflow: Overflow) -> Expression | None:
    """For `++` and `--`, the value after the step."""
    if declared := _declared_operator(UNARY_METHOD_NAMES[operator], (operand,), overflow):
        method, owner, (operand,), type = declared
        return Unary(span, type, operator, operand, method, owner, overflow)
    bare = without_nullable(operand.type)
    if operator in ("++", "--"):
        if underlying_type(bare) not in core.NUMERIC_TYPES:
            return None
        stepped = bind_binary(span, operator[0], operand, Literal(span, core.INT, 1), overflow)
        return (
            stepped if stepped is None or stepped.type == operand.type else cast(stepped, operand.type, span, overflow)
        )
    if operator == "-" and isinstance(operand, Literal) and (smallest := _SMALLEST.get((bare, operand.value))):
        return Literal(span, smallest, -operand.value)
    is_enum_complement = operator == "~" and kind_of(bare) == "enum"
    for type in (bare,) if is_enum_complement else _UNARY_OPERAND_TYPES.get(operator, ()):
        lifted = _lift(type, is_nullable(operand.type))
        if converts(operand, lifted):
            return Unary(span, lifted, operator, convert(operand, lifted), None, None, overflow)
    return None
