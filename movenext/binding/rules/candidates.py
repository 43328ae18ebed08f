"""Whether one method or indexer applies to a list of arguments, and those arguments as it takes them."""

from collections.abc import Sequence
from typing import Literal as Words

from msgspec import Struct

from movenext.binding.rules.conversions import convert, converts
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.inference import infer
from movenext.binding.rules.members import element_type_of
from movenext.binding.rules.pending import Pending
from movenext.binding.rules.standard import implicit_kind, mentions_stand_in, might_be_same
from movenext.semantics import core
from movenext.semantics.expressions import Argument, ArrayCreation, Default, Literal, ObjectCreation
from movenext.semantics.hierarchy import has_attribute, is_nullable, is_reference_type, is_subtype, is_value_type
from movenext.semantics.symbols import Method, Property, RefKind, Variable
from movenext.semantics.tree import Expression
from movenext.semantics.types import ArrayType, NamedType, Type, TypeParameter, substitute, substitution_of
from movenext.source.text import SourceText, Span


class Given(Struct):
    """An argument as written."""

    value: Expression
    name: str | None = None
    ref_kind: RefKind = None


class Choice(Struct, eq=False):
    member: Method | Property
    owner: Type
    type_arguments: tuple[Type, ...]
    substitution: dict[TypeParameter, Type]
    given: Sequence[Given]
    positions: list[int]
    """For each given argument, its parameter."""
    declared_targets: list[Type]
    """For each given argument, the type that it converts to, as declared."""
    targets: list[Type]
    is_expanded: bool
    receiver_first: bool

    @property
    def type(self) -> Type:
        declared = self.member.return_type if isinstance(self.member, Method) else self.member.type
        return substitute(declared, self.substitution)

    @property
    def omitted(self) -> list[int]:
        count = len(self.member.parameters) - self.is_expanded
        return [position for position in range(count) if position not in self.positions]

    def arguments(self, span: Span, caller_name: str = "", source: SourceText | None = None) -> list[Argument]:
        parameters = self.member.parameters
        if not parameters:
            return []
        arguments: list[Argument] = []
        gathered: list[Expression] = []
        for index, (given, position, target) in enumerate(zip(self.given, self.positions, self.targets, strict=True)):
            is_location = given.ref_kind and not isinstance(given.value, Pending)
            value = given.value if is_location else convert(given.value, target)
            if self.is_expanded and position == len(parameters) - 1:
                gathered.append(value)
            elif index == 0 and self.receiver_first:
                ref_kind: RefKind = "ref" if parameters[0].ref_kind == "ref" else None
                arguments.append(Argument(value.span, value, 0, ref_kind, form="receiver"))
            else:
                arguments.append(Argument(value.span, value, position, given.ref_kind, given.name))
        if self.is_expanded:
            collection = _gather(span, gathered, substitute(parameters[-1].type, self.substitution))
            arguments.append(Argument(span, collection, len(parameters) - 1, form="params"))
        if len(arguments) == len(parameters):
            return arguments
        return arguments + [self._filled_in(position, span, caller_name, source) for position in self.omitted]

    def _filled_in(self, position: int, span: Span, caller_name: str, source: SourceText | None) -> Argument:
        parameter = self.member.parameters[position]
        type, default = substitute(parameter.type, self.substitution), parameter.constant
        form: Words["omitted", "caller-info"] = "caller-info"
        value: Expression
        if "CallerMemberName" in parameter.attributes:
            value = Literal(span, core.STRING, caller_name)
        elif "CallerLineNumber" in parameter.attributes and source:
            value = Literal(span, core.INT, source.line_of(span.start))
        elif "CallerArgumentExpression" in parameter.attributes and source and (quoted := self._quoted_by(parameter)):
            value = Literal(span, core.STRING, source[quoted.span])
        elif isinstance(default, Literal) and default.value is not None:
            form, value = "omitted", Literal(span, substitute(default.type, self.substitution), default.value)
        elif default and is_guessed(default):
            form, value = "omitted", default
        else:
            form, value = "omitted", Default(span, type)
        return Argument(span, convert(value, type), position, name=parameter.name, form=form)

    def _quoted_by(self, parameter: Variable) -> Expression | None:
        """The library's signatures name no parameter, and mean the first."""
        parameters = self.member.parameters
        name = parameter.quoted_parameter or parameters[0].name
        passed = zip(self.given, self.positions, strict=True)
        return next((given.value for given, position in passed if parameters[position].name == name), None)


def _gather(span: Span, elements: list[Expression], type: Type) -> Expression:
    """The array of a `params` call, as the collection that the parameter asks for."""
    array_type = ArrayType(element_type_of(type) or core.OBJECT)
    array = ArrayCreation(span, array_type, [Literal(span, core.INT, len(elements))], elements)
    if is_subtype(array_type, type):
        return array
    if isinstance(type, NamedType) and not converts(array, type):
        for constructor in type.definition.members(".ctor"):
            if isinstance(constructor, Method) and (choice := applicable(constructor, type, [Given(array)])):
                return ObjectCreation(span, type, constructor, choice.arguments(span))
    return convert(array, type)


def applicable(
    member: Method | Property,
    owner: Type,
    given: Sequence[Given],
    type_arguments: tuple[Type, ...] = (),
    receiver_first: bool = False,
) -> Choice | None:
    """How the arguments fit `member`, if they do: in its normal form, or else with `params` expanded."""
    parameters = member.parameters
    has_params = bool(parameters) and parameters[-1].is_params
    if not has_params and not _may_take(parameters, len(given)):
        return None
    for is_expanded in (False, True) if has_params else (False,):
        positions = _positions(parameters, given, is_expanded)
        if positions is None:
            continue
        declared = [parameters[position].type for position in positions]
        if is_expanded:
            element = element_type_of(parameters[-1].type) or core.UNKNOWN
            declared = [element if p == len(parameters) - 1 else t for p, t in zip(positions, declared, strict=True)]
        substitution = substitution_of(owner)
        chosen = _type_arguments(member, substitution, given, declared, type_arguments)
        if chosen is None:
            continue
        targets = [substitute(type, substitution) for type in declared] if substitution else declared
        for index, (argument, position, target) in enumerate(zip(given, positions, targets, strict=True)):
            if not _accepts(parameters[position], target, argument, receiver_first and index == 0):
                break
        else:
            return Choice(
                member, owner, chosen, substitution, given, positions, declared, targets, is_expanded, receiver_first
            )
    return None


def _may_take(parameters: Sequence[Variable], count: int) -> bool:
    """Optional parameters come last, so with too few arguments the last must be one."""
    return count == len(parameters) or (count < len(parameters) and parameters[-1].constant is not None)


def _positions(parameters: Sequence[Variable], given: Sequence[Given], is_expanded: bool) -> list[int] | None:
    count = len(parameters)
    if len(given) > count and not is_expanded:
        return None
    positions: list[int] = []
    for index, argument in enumerate(given):
        if argument.name is None:
            if positions and positions[-1] != min(index - 1, count - 1):
                return None
            positions.append(min(index, count - 1))
            continue
        named = next((at for at, parameter in enumerate(parameters) if parameter.name == argument.name), None)
        if named is None or named in positions:
            return None
        positions.append(named)
    for at in range(count - is_expanded):
        if at not in positions and parameters[at].constant is None:
            return None
    return positions


def _type_arguments(
    member: Method | Property,
    substitution: dict[TypeParameter, Type],
    given: Sequence[Given],
    declared: Sequence[Type],
    written: tuple[Type, ...],
) -> tuple[Type, ...] | None:
    """The written or inferred type arguments, which this also adds to `substitution`."""
    parameters = member.type_parameters if isinstance(member, Method) else ()
    if not parameters and not written:
        return ()
    pairs = [(argument.value, type, bool(argument.ref_kind)) for argument, type in zip(given, declared, strict=True)]
    arguments = written or infer(parameters, substitution, pairs)
    if arguments is None or len(arguments) != len(parameters):
        return None
    substitution.update(zip(parameters, arguments, strict=True))
    return arguments if all(_meets_constraints(parameter, substitution) for parameter in parameters) else None


def _meets_constraints(parameter: TypeParameter, substitution: dict[TypeParameter, Type]) -> bool:
    """Checks only what can tell overloads apart. A library type may implement more interfaces than are modeled."""
    argument = substitution[parameter]
    if mentions_stand_in(argument):
        return True
    if "struct" in parameter.constraint_words:
        return is_value_type(argument) and not is_nullable(argument)
    if "class" in parameter.constraint_words and not is_reference_type(argument):
        return False
    is_users = isinstance(argument, NamedType) and argument.definition.origin == "source"
    bounds = (substitute(bound, substitution) for bound in parameter.constraint_types)
    return all(
        implicit_kind(argument, bound)
        for bound in bounds
        if isinstance(bound, NamedType) and (bound.definition.origin == "source" or (is_users and not bound.arguments))
    )


def _accepts(parameter: Variable, target: Type, argument: Given, is_receiver: bool) -> bool:
    value = argument.value
    if is_receiver:
        is_span = isinstance(target, NamedType) and "ref" in target.definition.modifiers
        kind = implicit_kind(value.type, target)
        # A receiver becomes a span only by the language's own conversions, never by a type's operator.
        has_operators = isinstance(value.type, NamedType) and not value.type.definition.is_native
        return kind not in (None, "numeric", "nullable") or (is_span and not has_operators and converts(value, target))
    if argument.ref_kind is None:
        needs_no_keyword = parameter.ref_kind in (None, "in") or has_attribute(target, "InterpolatedStringHandler")
        return needs_no_keyword and converts(value, target)
    if argument.ref_kind != parameter.ref_kind and (argument.ref_kind, parameter.ref_kind) != ("ref", "in"):
        return False
    return value.fits(target) if isinstance(value, Pending) else might_be_same(value.type, target)
