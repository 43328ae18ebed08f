"""An anonymous type that a field or a signature must name is declared as a record, or as a delegate."""

from functools import partial

from msgspec.structs import replace

from movenext import syntax
from movenext.printing import signatures
from movenext.printing.context import Context
from movenext.printing.edits import Edits
from movenext.printing.members import head_printer
from movenext.printing.names import escaped
from movenext.printing.page import Page
from movenext.semantics.expressions import ObjectCreation
from movenext.semantics.hierarchy import invoke_method
from movenext.semantics.symbols import Method, Property, TypeDefinition, Variable
from movenext.semantics.tree import walk
from movenext.semantics.types import Type


def declare(context: Context) -> None:
    for definition in list(context.types.named_anonymous_types):
        name = context.names.of(definition) + context.types.type_parameters(definition.type_parameters)
        context.page.gap()
        context.page.line("// An anonymous type, which needs a name now that it is used outside one method.")
        if invoke := invoke_method(definition.type):
            invoke = replace(invoke, parameters=tuple(map(_typed_as_its_default, invoke.parameters)))
            context.page.line(f"delegate {signatures.signature(head_printer(context, invoke), invoke, name)};")
        else:
            _declare_record(context.page, definition, name)


def name_in_copied_members(context: Context, edits: Edits) -> None:
    """`new { Id = 1 }` is one type in every member, so it becomes the record in those without async code too."""
    types, outline = context.types, context.outline
    if not types.named_anonymous_types:
        return
    written = {node.span: node for node in syntax.walk(context.program.unit) if type(node) is syntax.AnonymousObject}
    printed = set(outline.members)

    def open_creation(member: Method, type: Type) -> None:
        types.inside = member.container
        context.page.write(f"new {types(type)}(")

    for member, body in context.program.bodies.items():
        if member in printed or outline.is_generated(member):
            continue
        for made in walk(body):
            if type(made) is not ObjectCreation or not (types.is_record(made.type) and types.has_spelling(made.type)):
                continue
            if node := written.pop(made.span, None):
                values = [each.value.span for each in node.members]
                first, last = (values[0].start, values[-1].end) if values else (node.span.end - 1,) * 2
                edits.add(node.span.start, first, partial(open_creation, member, made.type))
                for each in node.members[1:]:
                    edits.add(each.span.start, each.value.span.start, lambda: None)
                edits.add(last, node.span.end, partial(context.page.write, ")"))


def _typed_as_its_default(parameter: Variable) -> Variable:
    """A constant cannot be the default of a type parameter."""
    return replace(parameter, type=parameter.constant.type) if parameter.constant else parameter


def _declare_record(page: Page, definition: TypeDefinition, name: str) -> None:
    """It compares and hashes as an anonymous type does."""
    members = [escaped(member.name) for member in definition.declared if isinstance(member, Property)]
    typed = ", ".join(f"{type.name} {each}" for type, each in zip(definition.type_parameters, members, strict=True))
    shown = ",".join(f" {each.removeprefix('@')} = {{{each}}}" for each in members)
    page.line(f"sealed record {name}({typed})")
    with page.braces():
        page.line(f'public override string ToString() => $"{{{{{shown} }}}}";')
