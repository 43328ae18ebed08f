"""The type of one state machine, while its members are being added."""

from movenext.lowering import names
from movenext.lowering.factory import Factory
from movenext.lowering.functions import header_of
from movenext.lowering.output import PRIVATE, PRIVATE_SEALED, PUBLIC, Output
from movenext.semantics import core
from movenext.semantics.expressions import FieldAccess
from movenext.semantics.program import Machine, State
from movenext.semantics.statements import Block
from movenext.semantics.symbols import NO_MODIFIERS, Field, Method, Property, TypeDefinition, Variable
from movenext.semantics.tree import Expression, Statement
from movenext.semantics.types import Type


class MachineType:
    def __init__(self, output: Output, function: Method, body: Block, is_struct: bool, interfaces: list[Type]) -> None:
        self.output = output
        self.function = function
        self.is_struct = is_struct
        self.factory = Factory(header_of(function, body))
        """For code that stands for the function as a whole."""
        name = names.metadata_name(function).replace(".", "-")
        self.definition = TypeDefinition(
            f"<{name}>d" if function in output.origins else f"<{name}>d__{function.ordinal}",
            "struct" if is_struct else "class",
            "machine",
            container=function.container,
            type_parameters=function.type_parameters,
            modifiers=PRIVATE if is_struct else PRIVATE_SEALED,
            supertypes=interfaces,
            span=self.factory.span,
            legal_name=names.hint(function) + ("StateMachine" if function.is_async else "Iterator"),
        )
        output.add_type(function, self.definition)
        self.type = self.definition.type
        self._this = self.factory.this(self.type)
        self.states: list[State] = []
        self.tries: list[State] = []
        self.reasons: dict[Field, str] = {}
        reason = "where to resume: -1 while running, and -2 once finished"
        self.state = self.add_field("<>1__state", "state", core.INT, reason)

    def own(self, field: Field, f: Factory | None = None) -> Expression:
        """`this.field`"""
        return FieldAccess((f or self.factory).span, field.type, self._this, field, self.type)

    def add_field(self, name: str, legal_name: str, type: Type, reason: str) -> Field:
        field = Field(
            name=name, legal_name=legal_name, container=self.definition, modifiers=PUBLIC, type=type, origin="generated"
        )
        self.definition.add(field)
        self.reasons[field] = reason
        return field

    def add_method(
        self,
        name: str,
        return_type: Type,
        body: Block,
        parameters: tuple[Variable, ...] = (),
        explicit_interface: Type | None = None,
    ) -> Method:
        method = self.declare_method(name, return_type, parameters, explicit_interface)
        self.define_method(method, body)
        return method

    def declare_method(
        self,
        name: str,
        return_type: Type,
        parameters: tuple[Variable, ...] = (),
        explicit_interface: Type | None = None,
        legal_name: str | None = None,
    ) -> Method:
        """One that can be called before `define_method` gives it a body."""
        return Method(
            name=name,
            legal_name=legal_name,
            kind="accessor" if name.startswith("get_") else "method",
            container=self.definition,
            modifiers=NO_MODIFIERS if explicit_interface else PUBLIC,
            span=self.factory.span,
            explicit_interface=explicit_interface,
            parameters=parameters,
            return_type=return_type,
        )

    def define_method(self, method: Method, body: Block) -> None:
        self.output.add_method(self.function, method, body, self.function)

    def call(self, method: Method, f: Factory | None = None) -> Expression:
        """`this.method()`"""
        f = f or self.factory
        return f.invoke(f.this(self.type), method, self.type)

    def add_getter(self, name: str, value: Expression, explicit_interface: Type | None = None) -> None:
        body = self.expression_body(value)
        getter = self.add_method(f"get_{name}", value.type, body, explicit_interface=explicit_interface)
        self.definition.add(
            Property(
                name=name,
                container=self.definition,
                modifiers=getter.modifiers,
                span=getter.span,
                explicit_interface=explicit_interface,
                type=value.type,
                getter=getter,
            )
        )

    def expression_body(self, value: Expression) -> Block:
        f = self.factory
        return f.block(f.do(value) if value.type == core.VOID else f.return_(value), has_braces=False)

    def by_reference(self, f: Factory) -> tuple[Expression, tuple[Variable, ...], list[Statement]]:
        """The machine as a `ref` argument, and the locals and statements to make it: a class cannot pass `this`."""
        if self.is_struct:
            return f.this(self.type), (), []
        machine = f.temporary("machine", self.type)
        return f.read(machine), (machine,), [f.declare(machine, f.this(self.type))]

    def publish(self, move_next: Method) -> None:
        """Lists it among the program's machines."""
        output, function = self.output, self.function
        member = output.members[function]
        written = output.origins.get(function, function)
        output.machines.append(
            Machine(self.definition, written, member, move_next, self.states, self.reasons, self.tries)
        )
