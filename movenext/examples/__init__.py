"""The gallery. Each example is a `.cs` file here whose first line is a comment that says what it shows."""

from pathlib import Path

from msgspec import Struct

from movenext.source.diagnostics import Diagnostic, SourceError

_FOLDER = Path(__file__).parent


class Example(Struct, frozen=True):
    name: str
    title: str
    source: str


def names() -> list[str]:
    """In alphabetical order, which puts a `-fixed` twin right after its example."""
    return sorted(path.stem for path in _FOLDER.glob("*.cs"))


def example(name: str) -> Example:
    if name not in names():
        from difflib import get_close_matches

        nearest = "".join(f" (did you mean {match}?)" for match in get_close_matches(name, names(), 1))
        raise SourceError(Diagnostic(f"there is no example named {name!r}{nearest}; `movenext examples` lists them"))
    source = (_FOLDER / f"{name}.cs").read_text("utf-8")
    return Example(name, source.partition("\n")[0].removeprefix("// "), source)


def gallery() -> list[Example]:
    return [example(name) for name in names()]
