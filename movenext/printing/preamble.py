"""What generated code needs the file to have: usings, and declarations of types that the user never named."""

from textwrap import wrap

from msgspec.structs import replace

from movenext import syntax
from movenext.printing import signatures, unsafe_accessors
from movenext.printing.comments import Comments
from movenext.printing.context import Context
from movenext.printing.expressions import ExpressionPrinter
from movenext.printing.names import escaped
from movenext.printing.page import Page
from movenext.printing.statements import BodyPrinter
from movenext.semantics.display import UNKNOWN_SPELLING
from movenext.semantics.hierarchy import invoke_method
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Method, Property, TypeDefinition, Variable
from movenext.source.text import NOWHERE

_COMMENT_WIDTH = 100
_IMPLICIT_USINGS = frozenset(
    {"System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http"}
    | {"System.Threading", "System.Threading.Tasks"}
)


def place_for_usings(unit: syntax.CompilationUnit) -> int:
    """The start of a line that is after every `#define` and `global using`, and before any code."""
    text = unit.source.text
    definitions = [span for span in unit.directives if unit.source[span].lstrip("# ").startswith(("define", "undef"))]
    ends = [span.end for span in (*definitions, *(using.span for using in unit.usings))]
    code = min((node.span.start for node in (*unit.attributes, *unit.members)), default=len(text))
    after_all = text.find("\n", max(ends) - 1) + 1 if ends else 0
    return after_all if after_all <= code else 0


def opening_lines(context: Context) -> list[str]:
    unit = context.program.unit
    usings = [*unit.usings, *(u for m in unit.members if isinstance(m, syntax.NamespaceDeclaration) for u in m.usings)]
    written = {unit.source[using.target.span] for using in usings if not using.alias and not using.is_static}
    # A file with no usings of its own relies on those that the SDK implies.
    missing = context.types.namespaces - (written or _IMPLICIT_USINGS) - {""}
    lines = [f"using {namespace};" for namespace in sorted(missing)]
    if context.types.spelled_unknown:
        lines += ["", f"// {UNKNOWN_SPELLING} stands for a type that this code does not name. Put the real one there."]
    if context.presumed_members:
        told = f"Not declared here, and taken to be instance members: {', '.join(context.presumed_members)}."
        lines += ["", *(f"// {line}" for line in wrap(told, _COMMENT_WIDTH, break_long_words=False))]
    return lines if unit.usings or not lines else [*lines, ""][not missing :]


def declare_anonymous_types(context: Context) -> None:
    for definition in list(context.types.named_anonymous_types):
        name = context.names.of(definition) + context.types.type_parameters(definition.type_parameters)
        context.page.gap()
        context.page.line("// An anonymous type, which needs a name now that it is used outside one method.")
        if invoke := invoke_method(definition.type):
            invoke = replace(invoke, parameters=tuple(map(_typed_as_its_default, invoke.parameters)))
            context.page.line(f"delegate {signatures.signature(_head_printer(context, invoke), invoke, name)};")
        else:
            _declare_record(context.page, definition, name)


def declare_unsafe_accessor(context: Context, reached: Method) -> None:
    accessor = context.unsafe_accessors[reached]
    context.types.inside = accessor.container
    printer = _head_printer(context, accessor)
    head = signatures.signature(printer, accessor, context.names.of(accessor))
    context.page.gap()
    context.page.line("// Roslyn calls this member directly when an await splits an expression. C# has no way to.")
    context.page.line(unsafe_accessors.attribute(printer, reached))
    context.page.line(f"{signatures.modifiers(accessor.modifiers)}{head};")


def _head_printer(context: Context, method: Method) -> ExpressionPrinter:
    return BodyPrinter(context, method, Block(NOWHERE, (), []), Comments(context.program.unit, NOWHERE, [])).expressions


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
