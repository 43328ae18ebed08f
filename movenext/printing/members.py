"""Members that lowering generated, and the bodies that it gave to the user's."""

from movenext import syntax
from movenext.printing import accesses, annotations, initializers, signatures, unsafe_accessors
from movenext.printing.comments import Comments
from movenext.printing.context import Context
from movenext.printing.expressions import ExpressionPrinter
from movenext.printing.names import escaped
from movenext.printing.outline import is_generated_type
from movenext.printing.statements import BodyPrinter
from movenext.semantics.expressions import Call
from movenext.semantics.statements import Block
from movenext.semantics.symbols import ACCESS_MODIFIERS, Declared, Field, Member, Method, Property, TypeDefinition
from movenext.source.text import NOWHERE, Span


class MemberPrinter:
    """Prints one of the user's members, whose code is in `extent` and is made of `nodes`."""

    def __init__(self, context: Context, extent: Span, nodes: list[syntax.Node]) -> None:
        self._context = context
        self._page = context.page
        self._types = context.types
        self._comments = Comments(context.program.unit, extent, nodes)
        context.comments.append(self._comments)
        self._machines = context.outline.machines

    def body(self, method: Method) -> None:
        """Prints a body, after a signature that was copied from the source."""
        body = self._context.program.bodies[method]
        printer = self._printer(method, body)
        printer.expressions.locals.enter(method.parameters)
        printer.body(body)

    def constructor(self, method: Method) -> None:
        """From its `: base(...)` or `: this(...)` on. Of a primary constructor, only the arguments."""
        body, call = initializers.folded_constructor(self._context.program.bodies[method])
        printer = self._printer(method, body)
        expressions = printer.expressions
        with expressions.locals.scope(method.parameters):
            with expressions.locals.scope(expressions.layout.bodies[body][1].variables):
                arguments = accesses.arguments(expressions, call.arguments)
            if "primary" in method.modifiers:
                self._page.write(arguments, call.span)
            else:
                keyword = "this" if isinstance(call, Call) and call.method.container is method.container else "base"
                self._page.write(f" : {keyword}({arguments})", call.span)
                printer.body(body)

    def initial_value(self, initializer: Method) -> None:
        body, value = initializers.folded_initializer(self._context.program.bodies[initializer])
        printer = self._printer(initializer, body)  # Its `expressions` refer to it only weakly.
        self._page.write(printer.expressions.text(value), value.span)

    def member(self, member: Declared) -> None:
        self._types.inside = member.container
        if isinstance(member, Field):
            self._field(member)
        elif isinstance(member, TypeDefinition):
            self._type(member)
        elif isinstance(member, Property):
            self._property(member)
        elif isinstance(member, Method) and member.kind != "accessor" and member in self._context.program.bodies:
            self._method(member)

    def _printer(self, method: Method, body: Block) -> BodyPrinter:
        self._types.inside = method.container
        return BodyPrinter(self._context, method, body, self._comments)

    def _type(self, definition: TypeDefinition) -> None:
        types, machine = self._types, self._machines.get(definition)
        self._page.gap()
        if self._context.annotate:
            for line in annotations.of_machine(machine, self._context.source) if machine else annotations.OF_CLOSURE:
                self._page.line(f"// {line}")
        access = "internal" if is_generated_type(definition.container) else "private"
        words = frozenset({access, "sealed"} if definition.kind == "class" else {access})
        name = self._context.names.of(definition) + types.type_parameters(definition.type_parameters)
        supertypes = f" : {', '.join(map(types, definition.supertypes))}" if definition.supertypes else ""
        constraints = types.constraints(definition.type_parameters)
        self._page.line(
            f"{signatures.modifiers(words)}{definition.kind} {name}{supertypes}{constraints}", definition.span
        )
        with self._page.braces():
            for member in sorted(self._context.outline.contents(definition), key=_rank):
                self.member(member)

    def _field(self, field: Field) -> None:
        machine = self._machines.get(field.container)
        reason = machine.reasons.get(field) if machine and self._context.annotate else None
        declaration = f"{self._modifiers(field)}{self._types(field.type)} {self._context.names.of(field)};"
        self._page.line(f"{declaration} // {reason}" if reason else declaration, field.span)

    def _property(self, property: Property) -> None:
        assert property.getter
        self._page.gap()
        self._page.line(f"{self._modifiers(property)}{self._types(property.type)} {self._name(property)}")
        with self._page.braces():
            self._page.line("get")
            self.body(property.getter)

    def _method(self, method: Method) -> None:
        body = self._context.program.bodies[method]
        printer = self._printer(method, body)
        self._page.gap()
        function = self._context.program.origins.get(method)
        if function and function.kind in ("local", "lambda") and method.container.origin != "machine":
            for comments in self._comments.take(function.span, whole=False) if function.kind == "local" else ():
                self._page.comments(comments)
            if attributes := signatures.attributes(self._context, self._context.written.function(function.span)):
                self._page.line(attributes.rstrip(), function.span)
        printer.expressions.locals.enter(method.parameters)
        head = signatures.signature(printer.expressions, method, self._name(method))
        self._page.line(self._modifiers(method) + head, method.span)
        printer.body(body)

    def _name(self, member: Member) -> str:
        if member.name in (".ctor", ".cctor"):
            return self._context.names.of(member.container)
        if member.explicit_interface:
            return f"{self._types(member.explicit_interface)}.{escaped(member.name.rpartition('.')[2])}"
        return self._context.names.of(member)

    def _modifiers(self, member: Member) -> str:
        words = member.modifiers - ACCESS_MODIFIERS
        if isinstance(member, Method) and self._context.outline.is_stub(member):
            words -= {"async"}
        if member.explicit_interface is None and member.name != ".cctor":
            words |= {"public" if is_generated_type(member.container) else "private"}
        return signatures.modifiers(words)


def declare_unsafe_accessor(context: Context, reached: Method) -> None:
    accessor = context.unsafe_accessors[reached]
    context.types.inside = accessor.container
    printer = head_printer(context, accessor)
    head = signatures.signature(printer, accessor, context.names.of(accessor))
    context.page.gap()
    context.page.line(f"// {unsafe_accessors.purpose(reached)}")
    context.page.line("// Roslyn just calls it. C# cannot, so [UnsafeAccessor] has the runtime supply that call.")
    context.page.line(unsafe_accessors.attribute(printer, reached))
    context.page.line(f"{signatures.modifiers(accessor.modifiers)}{head};")


def head_printer(context: Context, method: Method) -> ExpressionPrinter:
    """For the signature of a method that has no body."""
    return BodyPrinter(context, method, Block(NOWHERE, (), []), Comments(context.program.unit, NOWHERE, [])).expressions


def _rank(member: Declared) -> int:
    return 0 if isinstance(member, Field) else 2 if isinstance(member, TypeDefinition) else 1
