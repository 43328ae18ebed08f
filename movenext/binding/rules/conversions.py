"""Whether an expression converts to a type, and the nodes that convert it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from movenext.binding.rules.constants import constant_of
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.pending import Pending
from movenext.binding.rules.standard import explicit_kind, implicit_kind, mentions_stand_in
from movenext.semantics import core
from movenext.semantics.caching import cached_for_library
from movenext.semantics.display import display
from movenext.semantics.expressions import (
    Argument,
    Await,
    Call,
    Conditional,
    Conversion,
    ConversionKind,
    InterpolatedString,
    Literal,
    Opaque,
    Overflow,
    SwitchExpression,
    Throw,
    TupleCreation,
)
from movenext.semantics.hierarchy import (
    has_attribute,
    is_nullable,
    is_reference_type,
    is_value_type,
    kind_of,
    library_name,
    lineage,
    without_nullable,
)
from movenext.semantics.standins import is_task
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression
from movenext.semantics.types import NamedType, PointerType, TupleType, Type, components, substitute, substitution_of
from movenext.source.diagnostics import SpanError, TaskForItsResultError
from movenext.source.text import Span

_WITH_OWN_CONVERSIONS = frozenset({Conditional, SwitchExpression, InterpolatedString, TupleCreation, Throw})


class _Operator(Struct):
    method: Method
    owner: Type
    source: Type
    target: Type


def is_null(expression: Expression) -> bool:
    return type(expression) is Literal and expression.type == core.UNTYPED


def converts_type(source: Type, target: Type) -> bool:
    if implicit_kind(source, target):
        return True
    return _choose_operator(source, target, lambda type: bool(implicit_kind(source, type)), False) is not None


def converts_by_type_alone(expression: Expression) -> bool:
    """Whether it converts to just what a variable of its type does. A constant number may also fit a smaller type."""
    if type(expression) in _WITH_OWN_CONVERSIONS or expression.type == core.UNTYPED:
        return False
    return expression.type not in core.NUMERIC_TYPES or constant_of(expression) is None


def converts(expression: Expression, target: Type) -> bool:
    if expression.type is target and target is not core.UNTYPED:
        return True
    if isinstance(expression, Pending):
        return expression.fits(target) or _user_operator(expression, target, False) is not None
    if (
        _converts_by_standard(expression, target)
        or _user_operator(expression, target, False)
        or type(expression) is Throw
    ):
        return True
    return _branches_convert(expression, target)


def _branches_convert(expression: Expression, target: Type) -> bool:
    """`byte b = flag ? 1 : 2` is legal, though the conditional's own type is `int`."""
    if isinstance(expression, Conditional):
        return converts(expression.when_true, target) and converts(expression.when_false, target)
    return isinstance(expression, SwitchExpression) and all(converts(arm.value, target) for arm in expression.arms)


def _convert_branches(expression: Expression, target: Type) -> Expression:
    if isinstance(expression, Conditional):
        branches = convert(expression.when_true, target), convert(expression.when_false, target)
        return Conditional(expression.span, target, expression.condition, *branches)
    assert isinstance(expression, SwitchExpression)
    arms = [replace(arm, value=convert(arm.value, target)) for arm in expression.arms]
    return replace(expression, type=target, arms=arms)


def _converts_by_standard(expression: Expression, target: Type) -> bool:
    if isinstance(expression, Pending):
        return expression.fits(target)
    if expression.type == target:
        return True
    if is_null(expression):
        return is_nullable(target) or not is_value_type(target)
    if _is_formattable(expression, target):
        return True
    if elements := _tuple_literal_for(expression, target):
        return all(converts(element, type) for element, type in elements)
    return bool(implicit_kind(expression.type, target)) or _constant_fits(expression, without_nullable(target))


def _is_formattable(expression: Expression, target: Type) -> bool:
    return type(expression) is InterpolatedString and (
        library_name(target) in ("IFormattable", "FormattableString")
        or has_attribute(target, "InterpolatedStringHandler")
    )


def _tuple_literal_for(expression: Expression, target: Type) -> list[tuple[Expression, Type]]:
    target = without_nullable(target)
    if type(expression) is TupleCreation and isinstance(target, TupleType):
        if len(target.elements) == len(expression.elements):
            return list(zip(expression.elements, target.elements, strict=True))
    return []


def _constant_fits(expression: Expression, target: Type) -> bool:
    is_number_to_enum = expression.type in core.NUMERIC_TYPES and kind_of(target) == "enum"
    if expression.type == core.INT or is_number_to_enum or (expression.type == core.LONG and target == core.ULONG):
        if not isinstance(target, NamedType) or target == core.CHAR:
            return False
        values = range(1) if kind_of(target) == "enum" else core.INTEGER_RANGES.get(target)
        return values is not None and (constant := constant_of(expression)) is not None and constant.value in values
    return False


def convert(expression: Expression, target: Type) -> Expression:
    """The implicit conversion."""
    if expression.type is target and target is not core.UNTYPED:
        return expression
    if isinstance(expression, Pending):
        operator = _user_operator(expression, target, False)
        if operator and not expression.fits(target):
            return _through_operator(expression.bind(operator.source), target, operator, expression.span, False)
        return expression.bind(target)
    if expression.type == target:
        return expression
    if _converts_by_standard(expression, target):
        return _standard(expression, target, expression.span, False, None)
    if operator := _user_operator(expression, target, False):
        return _through_operator(expression, target, operator, expression.span, False)
    is_choice = isinstance(expression, Conditional | SwitchExpression)
    if is_choice and (_branches_convert(expression, target) or is_guessed(expression)):
        return _convert_branches(expression, target)
    if isinstance(expression, Throw):
        return replace(expression, type=target)
    if is_guessed(expression):
        return Conversion(expression.span, target, expression, "stand-in")
    if _involves_pointer(expression, target):
        return Opaque(expression.span, target, "converting a pointer", [expression])
    can_cast = not is_null(expression) and explicit_kind(expression.type, target)
    hint = "; it needs a cast" if can_cast else ""
    message = f"cannot convert {_described(expression)} to '{display(target)}'{hint}"
    error = TaskForItsResultError if is_task(expression.type) != is_task(target) else SpanError
    raise error(expression.span, message, "CS0266" if can_cast else "CS0029")


def unless_void_by_guess(expression: Expression) -> Expression:
    """An await of a stand-in that was taken for a plain `Task` has a result after all, if the code uses one."""
    if expression.type == core.VOID and isinstance(expression, Await) and is_guessed(expression):
        return Conversion(expression.span, core.UNKNOWN, expression, "stand-in")
    return expression


def cast(expression: Expression, target: Type, span: Span, overflow: Overflow = None) -> Expression:
    if (
        isinstance(expression, Pending)
        and not expression.fits(target)
        and (operator := _user_operator(expression, target, True))
    ):
        return _through_operator(expression.bind(operator.source), target, operator, span, True)
    if (
        isinstance(expression, Pending)
        or is_null(expression)
        or expression.type == target
        or _is_formattable(expression, target)
    ):
        return Conversion(span, target, convert(expression, target), "identity", True)
    if not _converts_by_standard(expression, target):
        kind = explicit_kind(expression.type, target)
        if kind in (None, "nullable") and (operator := _user_operator(expression, target, True)):
            operator = _checked_twin(operator) if overflow == "checked" else operator
            converted = _through_operator(expression, target, operator, span, True)
            return replace(converted, overflow=overflow) if type(converted) is Conversion else converted
        if kind is None and is_guessed(expression):
            return Conversion(span, target, expression, "stand-in", True)
        if kind is None and _involves_pointer(expression, target):
            return Opaque(span, target, "converting a pointer", [expression])
        if kind is None:
            raise SpanError(span, f"cannot convert {_described(expression)} to '{display(target)}'", "CS0030")
    return _standard(expression, target, span, True, overflow)


def _checked_twin(operator: "_Operator") -> "_Operator":
    plain = operator.method
    signature = plain.parameters[0].type, plain.return_type
    for twin in plain.container.members("op_CheckedExplicit"):
        if isinstance(twin, Method) and (twin.parameters[0].type, twin.return_type) == signature:
            return replace(operator, method=twin)
    return operator


def _involves_pointer(expression: Expression, target: Type) -> bool:
    return isinstance(expression.type, PointerType) or isinstance(target, PointerType)


def _described(expression: Expression) -> str:
    return "null" if is_null(expression) else f"'{display(expression.type)}'"


def _standard(expression: Expression, target: Type, span: Span, is_cast: bool, overflow: Overflow) -> Expression:
    """Builds a conversion that is known to exist."""
    source = expression.type

    def step(operand: Expression, type: Type, kind: ConversionKind) -> Expression:
        return Conversion(span, type, operand, kind, is_cast, overflow)

    def inner(operand: Expression, type: Type) -> Expression:
        return (
            operand
            if operand.type == type
            else cast(operand, type, span, overflow)
            if is_cast
            else convert(operand, type)
        )

    if source == target:
        return expression
    if is_null(expression) or _is_formattable(expression, target):
        return replace(expression, type=target)
    if not is_nullable(target) and (elements := _tuple_literal_for(expression, target)):
        return TupleCreation(expression.span, target, [inner(element, type) for element, type in elements])
    kind = explicit_kind(source, target) or ("nullable" if is_nullable(target) else "numeric")
    if kind == "tuple":
        pairs = zip(components(source), components(target), strict=True)
        formulas = tuple(formula_of(span, partial(inner, type=want), have) for have, want in pairs)
        return Conversion(span, target, expression, kind, is_cast, overflow, formulas)
    if kind != "nullable":
        return step(expression, target, kind)
    if not is_nullable(source):
        return step(inner(expression, without_nullable(target)), target, "nullable")
    if not is_nullable(target):
        return inner(step(expression, without_nullable(source), "nullable"), target)
    unlifted = formula_of(span, partial(inner, type=without_nullable(target)), without_nullable(source)).body
    assert isinstance(unlifted, Conversion)
    return replace(unlifted, type=target, operand=expression)


@cached_for_library
def _operators(source: Type, target: Type, is_cast: bool) -> Sequence[_Operator]:
    names = ("op_Implicit", "op_Explicit") if is_cast else ("op_Implicit",)
    found = []
    for owner in (*lineage(without_nullable(source)), without_nullable(target)):
        if isinstance(owner, NamedType) and owner not in core.NUMERIC_TYPES:
            for method in (member for name in names for member in owner.definition.members(name)):
                if isinstance(method, Method):
                    types = substitution_of(owner)
                    takes, gives = substitute(method.parameters[0].type, types), substitute(method.return_type, types)
                    found.append(_Operator(method, owner, takes, gives))
    return found


def _choose_operator(source: Type, target: Type, accepts: Callable[[Type], bool], is_cast: bool) -> _Operator | None:
    if not (declared := _operators(source, target, is_cast)):
        return None

    def reaches(operator: _Operator) -> bool:
        return bool(implicit_kind(operator.target, target) or (is_cast and implicit_kind(target, operator.target)))

    def takes(operator: _Operator) -> bool:
        can_be_null = is_nullable(target) or is_reference_type(target)
        is_lifted = (
            can_be_null and is_nullable(source) and bool(implicit_kind(without_nullable(source), operator.source))
        )
        return accepts(operator.source) or is_lifted or bool(is_cast and implicit_kind(operator.source, source))

    usable = [operator for operator in declared if reaches(operator) and takes(operator)]

    def specificity(operator: _Operator) -> tuple[int, ...]:
        """The source nearest to `source` and, among those, the target nearest to `target`."""
        narrowness = sum(bool(implicit_kind(operator.source, other.source)) for other in usable)
        width = sum(bool(implicit_kind(other.target, operator.target)) for other in usable)
        is_exact = operator.target == target, operator.target == without_nullable(target)
        nearness = width if implicit_kind(operator.target, target) else -width
        return operator.source == source, *is_exact, narrowness, nearness

    return max(usable, key=specificity, default=None)


def _user_operator(expression: Expression, target: Type, is_cast: bool) -> _Operator | None:
    return _choose_operator(expression.type, target, partial(_converts_by_standard, expression), is_cast)


def _through_operator(
    expression: Expression, target: Type, operator: _Operator, span: Span, is_cast: bool
) -> Expression:
    def call(value: Expression) -> Expression:
        return Call(span, operator.target, None, operator.method, operator.owner, [Argument(span, value, 0)])

    takes, gives = operator.source, operator.target
    if is_nullable(expression.type) and is_value_type(takes) and not is_nullable(takes):
        if is_nullable(target):
            takes, gives = core.NULLABLE.of(takes), core.NULLABLE.of(without_nullable(gives))
        elif is_reference_type(gives):
            takes = core.NULLABLE.of(takes)
    operand = _standard(expression, takes, expression.span, is_cast, None)
    converted = Conversion(span, gives, operand, "user", is_cast, None, (formula_of(span, call, operator.source),))
    return _standard(converted, target, span, is_cast, None)


def with_natural_type(expression: Expression) -> Expression:
    """`expression` where nothing gives it a target type."""
    if isinstance(expression, Pending):
        natural = expression.natural()
        if natural is None:
            raise SpanError(expression.span, "the type of this expression cannot be inferred", "CS8716")
        return natural
    return replace(expression, type=core.OBJECT) if is_null(expression) else expression


def most_general(types: Sequence[Type]) -> Type | None:
    """The one of `types` to which all the others convert. A known type wins over a stand-in."""
    distinct = sorted(dict.fromkeys(types), key=lambda type: (type == core.UNKNOWN, mentions_stand_in(type)))
    return next((type for type in distinct if all(converts_type(other, type) for other in distinct)), None)


def best_common_type(expressions: Sequence[Expression]) -> Type | None:
    types = [expression.type for expression in expressions if expression.type != core.UNTYPED]
    if not types:
        naturals = (expression.natural() for expression in expressions if isinstance(expression, Pending))
        types = [natural.type for natural in naturals if natural and natural.type != core.UNTYPED]
    best = most_general(types)
    return best if best and all(converts(expression, best) for expression in expressions) else None
