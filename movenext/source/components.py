"""A `.razor` file as the partial class that Razor makes of it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from movenext.source.paste import Paste
from movenext.source.text import Span
from movenext.source.tidy.razor import keep_code

IMPORTS = "_Imports.razor"


def as_class(paste: Paste, name: str, namespace: str, imports: Sequence[str], with_markup: bool) -> Paste:
    """The C# class for a component. `imports` are the `_Imports.razor` files above it, the outermost first."""

    def directives(keyword: str) -> list[str]:
        pattern = rf"(?m)^\ufeff?[ \t]*@{keyword}[ \t]+(\w[^;\r\n@]*)"
        return [found.strip() for text in (*imports, paste.text) for found in re.findall(pattern, text)]

    usings = "".join(f"using {each}; " for each in directives("using"))
    namespace = [namespace, *directives("namespace")][-1]
    parameters = ", ".join(each.split()[0] for each in directives("typeparam"))
    bases = ", ".join([["ComponentBase", *directives("inherits")][-1], *directives("implements")])
    header = f"partial class {_identifier(name)}{parameters and f'<{parameters}>'} : {bases} {{ "
    if namespace:
        header = f"namespace {'.'.join(map(_identifier, namespace.split('.')))}; {header}"

    # A component with only a code-behind file still has its @inject properties.
    code = keep_code(paste.rewritten([(_end_of(paste), " @code {}")]), with_markup)
    moved = [(Span(*match.span()), "") for match in re.finditer(r"(?m)^using (?:static +)?[\w.]+;$", code.text)]
    code = code.rewritten(moved)
    return replace(code.rewritten([(Span(0, 0), usings + header), (_end_of(code), "}")]), notes=())


def _identifier(name: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", name)


def _end_of(paste: Paste) -> Span:
    return Span(len(paste.text), len(paste.text))
