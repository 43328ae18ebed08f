"""What generated code needs at the top of the file: usings, and notes on what the paste does not declare."""

from textwrap import wrap

from movenext import syntax
from movenext.printing.context import Context
from movenext.semantics.display import UNKNOWN_SPELLING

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
