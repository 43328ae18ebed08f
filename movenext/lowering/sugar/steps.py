"""Evaluating something once, so that it can be used later or more than once."""

from msgspec.structs import replace

from movenext.lowering.factory import Factory, Operand
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    ArrayAccess,
    Binary,
    Call,
    Conditional,
    Conversion,
    Default,
    DelegateCreation,
    Discard,
    FieldAccess,
    ImplicitIndexer,
    Is,
    Lambda,
    Literal,
    ObjectCreation,
    Opaque,
    PropertyAccess,
    Ref,
    Sequence,
    StandIn,
    This,
    TupleElement,
    TypeOf,
)
from movenext.semantics.hierarchy import is_reference_type, is_value_type
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, Formula, Node, Statement, VariableAccess, children
from movenext.semantics.types import NamedType, StandInType
from movenext.source.text import Span


class Steps(Factory):
    """Gathers the temporaries and statements that run ahead of an expression."""

    __slots__ = ("locals", "statements")

    def __init__(self, span: Span) -> None:
        super().__init__(span)
        self.locals: list[Variable] = []
        self.statements: list[Statement] = []

    def then(self, value: Operand) -> Expression:
        """An expression that runs the gathered statements, then gives `value`."""
        result = self.read(value)
        if not self.locals and not self.statements:
            return result
        return Sequence(self.span, result.type, tuple(self.locals), self.statements, result)

    def scope(self, *statements: Statement) -> Statement:
        """A block of the gathered statements, then `statements`."""
        return self.block(*self.statements, *statements, locals=self.locals, has_braces=False)

    def apply(self, formula: Formula, *arguments: Operand) -> Expression:
        pairs = zip(arguments, formula.parameters, strict=True)
        return formula(*[self.convert(argument, parameter.type) for argument, parameter in pairs])

    def copy(self, value: Expression, hint: str | None = None) -> Expression:
        """A new temporary that holds `value`."""
        temporary = self.temporary(hint or _hint_for(value), value.type)
        self.locals.append(temporary)
        self.statements.append(Factory(value.span).assign(temporary, value))
        return VariableAccess(value.span, value.type, temporary)

    def value(self, value: Expression, hint: str | None = None) -> Expression:
        """Evaluates `value` now, into a temporary unless it cannot change."""
        return value if is_stable(value) else self.copy(value, hint)

    def share(self, value: Expression, hint: str | None = None) -> Expression:
        """Like `value`, for uses with none of the user's code between them: a variable can simply be read again."""
        return value if _is_plain(value) else self.copy(value, hint)

    def receiver(self, receiver: Expression) -> Expression:
        """Saves a receiver: an object's reference, or a struct's location, so that a member can change it in place."""
        if _is_chosen_receiver(receiver):
            return receiver
        if is_reference_type(receiver.type) or not _is_variable(receiver):
            return self.value(receiver)
        is_readonly = isinstance(receiver.type, NamedType) and "readonly" in receiver.type.definition.modifiers
        if is_readonly and not _is_storage(receiver):
            return self.value(receiver)
        location = self.reference(receiver)
        if is_value_type(receiver.type):
            return location
        if is_stable(location) or (type(location) is FieldAccess and "readonly" in location.field.modifiers):
            return self.value(location)
        # default(T) is null ? ref saved : ref location
        saved, place = (Ref(self.span, receiver.type, operand) for operand in (self.copy(location), location))
        return self.conditional(self.is_null(Default(self.span, receiver.type)), saved, place)

    def reference(self, target: Expression) -> Expression:
        """Like `location`, where C# takes an address: a bad array index fails now."""
        location = self.location(target)
        if type(location) is ArrayAccess:
            self.statements.append(self.assign(Discard(self.span, location.type), location))
        return location

    def argument(self, argument: Argument, parameters: tuple[Variable, ...] = ()) -> Argument:
        if argument.ref_kind and _is_variable(argument.value):
            return replace(argument, value=self.reference(argument.value))
        return replace(
            argument, value=self.passed(argument.value, parameters[argument.position] if parameters else None)
        )

    def passed(self, value: Expression, parameter: Variable | None) -> Expression:
        """An `in` parameter takes a variable by reference even without the keyword."""
        is_in = parameter is not None and parameter.ref_kind == "in" and _is_storage(value)
        return self.reference(value) if is_in else self.value(value)

    def location(self, target: Expression) -> Expression:
        """Evaluates the receiver and indexes of `target` now, so that it can be read or written later."""
        match target:
            case VariableAccess() | This() | Discard() | Opaque():
                return target
            case FieldAccess() | TupleElement():
                return replace(target, receiver=target.receiver and self.receiver(target.receiver))
            case ArrayAccess():
                array = self.value(target.array)
                return replace(target, array=array, indices=[self.value(index) for index in target.indices])
            case PropertyAccess() | StandIn() if not _returns_ref(target):
                receiver = target.receiver and self.receiver(target.receiver)
                arguments = [self.argument(argument, parameters_of(target)) for argument in target.arguments]
                return replace(target, receiver=receiver, arguments=arguments)
            case ImplicitIndexer():
                return self.location(self.element(target))
            case Sequence():
                self.locals += target.locals
                self.statements += target.statements
                return self.location(target.value)
        alias = Variable("location", target.type, "temporary", self.span, "ref")
        self.locals.append(alias)
        self.statements.append(self.declare(alias, Ref(target.span, target.type, target)))
        return self.read(alias)

    def shared_location(self, target: Expression) -> Expression:
        """Like `location`, for uses with none of the user's code between them."""
        return target if _has_plain_parts(target) else self.location(target)

    def element(self, node: ImplicitIndexer) -> Expression:
        """`a[^1]` is `a[a.Length - 1]`, and `a[range]` is `a.Slice(start, end - start)`."""
        receiver = self.receiver(node.receiver)
        argument = self.value(node.argument)
        length = self.apply(node.length, receiver)
        if len(node.access.parameters) == 2:
            return self.apply(node.access, receiver, self.call(argument, "GetOffset", length))
        length = self.copy(length, "length")
        start = self.copy(self.call(self.get(argument, "Start"), "GetOffset", length), "start")
        end = self.call(self.get(argument, "End"), "GetOffset", length)
        return self.apply(node.access, receiver, start, self.binary(end, "-", start))


def parameters_of(node: Node) -> tuple[Variable, ...]:
    match node:
        case Call(method=member) | PropertyAccess(property=member) | ObjectCreation(constructor=Method() as member):
            return member.parameters
        case Binary(method=Method() as operator):
            return operator.parameters
    return ()


def is_stable(value: Expression) -> bool:
    """Whether evaluating `value` has no effect, and gives the same whenever it is done."""
    match value:
        case Literal() | Default() | TypeOf() | Discard():
            return True
        case This():
            return value.is_base or is_reference_type(value.type)
        case VariableAccess(variable=variable):
            is_constant = variable.kind == "local" and variable.constant is not None
            return is_constant or (variable.kind == "temporary" and not variable.ref_kind)
        case FieldAccess(field=field):
            return field.is_static and not field.modifiers.isdisjoint(("const", "readonly"))
        case Conversion():
            return type(value.operand) is Literal and not value.formulas
        case Lambda() | DelegateCreation():
            return isinstance(value.type, StandInType) or value.type == core.UNTYPED  # No variable could hold it.
    return False


def _is_plain(value: Node) -> bool:
    if type(value) is Argument:
        return _is_plain(value.value)
    return isinstance(value, VariableAccess | This) or (isinstance(value, Expression) and is_stable(value))


def _has_plain_parts(target: Expression) -> bool:
    if not isinstance(target, VariableAccess | FieldAccess | TupleElement | ArrayAccess | PropertyAccess | StandIn):
        return False
    return not _returns_ref(target) and all(map(_is_plain, children(target)))


def _returns_ref(value: Expression) -> bool:
    method = value.method if type(value) is Call else value.property.getter if type(value) is PropertyAccess else None
    return method is not None and method.returns_ref


def _is_chosen_receiver(value: Expression) -> bool:
    """What `Steps.receiver` makes of a type parameter."""
    return type(value) is Conditional and type(value.condition) is Is and type(value.condition.operand) is Default


def _is_storage(value: Expression) -> bool:
    """A variable that can be found again without calling anything."""
    if isinstance(value, FieldAccess | TupleElement) and value.receiver and is_value_type(value.receiver.type):
        return _is_storage(value.receiver)
    return isinstance(value, VariableAccess | This | ArrayAccess | FieldAccess)


def _is_variable(value: Expression) -> bool:
    match value:
        case VariableAccess() | This() | ArrayAccess() | Discard():
            return True
        case FieldAccess(receiver=receiver) | TupleElement(receiver=receiver):
            return receiver is None or not is_value_type(receiver.type) or _is_variable(receiver)
        case Call() | PropertyAccess():
            return _returns_ref(value)
        case Conditional():
            return type(value.when_true) is Ref
        case ImplicitIndexer():
            return _is_variable(value.access.body)
        case Sequence():
            return _is_variable(value.value)
    return False


def _hint_for(value: Expression) -> str:
    match value:
        case Conversion():
            return _hint_for(value.operand)
        case VariableAccess(variable=Variable(kind="local" | "parameter")):
            name = value.variable.name
        case FieldAccess():
            name = value.field.name
        case PropertyAccess():
            name = value.property.name
        case _:
            name = ""
    name = name.lstrip("_") if name.isidentifier() else ""
    return f"saved{name[:1].upper()}{name[1:]}"
