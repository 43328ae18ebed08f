"""What generated code needs the file to have: usings, and declarations of types that the user never named."""

from movenext import syntax
from movenext.printing.context import Context
from movenext.printing.names import escaped
from movenext.semantics.display import UNKNOWN_SPELLING
from movenext.semantics.symbols import Property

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
    return lines if unit.usings or not lines else [*lines, ""][not missing :]


def declare_anonymous_types(context: Context) -> None:
    """A record compares and hashes as an anonymous type does, and has a name for a field's type to use."""
    page = context.page
    for definition in context.types.named_anonymous_types:
        names = [escaped(member.name) for member in definition.declared if isinstance(member, Property)]
        typed = ", ".join(f"{type.name} {name}" for type, name in zip(definition.type_parameters, names, strict=True))
        shown = ",".join(f" {name.removeprefix('@')} = {{{name}}}" for name in names)
        generic = context.types.type_parameters(definition.type_parameters)
        page.gap()
        page.line("// An anonymous type, which needs a name now that it is used outside one method.")
        page.line(f"sealed record {context.names.of(definition)}{generic}({typed})")
        with page.braces():
            page.line(f'public override string ToString() => $"{{{{{shown} }}}}";')
