"""Writes docs/library.md, the list of modeled .NET members, from the library's own declarations."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from movenext.binding import models
from movenext.library import catalog
from movenext.semantics.symbols import Member, TypeDefinition
from movenext.semantics.types import NamedType

PAGE = Path(__file__).resolve().parent.parent / "docs" / "library.md"
INTRODUCTION = """\
# The modeled library

These are the .NET types and members that a run carries out itself. A type also has the members of its base class.

What happens at anything else depends on the code:

| The code | `run` | `explain` |
|---|---|---|
| a complete program | stops, and names what is not modeled | goes on with an unknown, and does not answer `clear` |
| a [fragment](fragments.md), or real I/O | a stand-in, listed among the assumptions | the same |

A program is complete if it has a `Main`, and whatever it does not declare is a public type or member of .NET 10's base
libraries, in a namespace that it or the SDK imports. Real I/O is files, sockets, requests, processes, the environment
and the console's input.

`HttpClient` is modeled where the code declares a handler of its own, and what goes on to `HttpClientHandler` is real
I/O. `AppDomain` is a stand-in in a program that may be waiting for `ProcessExit`.

This page is generated from the library's declarations by `python scripts/library_reference.py`.

## Where it differs from .NET

- A run starts in the invariant culture. Another one changes the separators in numbers, and a format that needs more of
  it, such as a currency or a month's name, is not modeled. Strings always compare by ordinal. A new line is `\\n`.
- A PLINQ query gives each core one run of neighbouring elements, and merges the results in their order before the
  first is read. One with no `AsOrdered` therefore looks ordered, which .NET does not promise.
- Dataflow blocks are greedy, and `MaxMessagesPerTask` has no effect.
- JSON is for plain objects and collections, with `[JsonPropertyName]` and `[JsonIgnore]`. Any other attribute or
  converter is not modeled, apart from `JsonStringEnumConverter`.
- A `Uri` is a web address. HTTP headers are kept as written, and their values are not validated.
- The clock is virtual. Each run starts at noon on 1 January 2025, and local time is UTC.
- `new Random(seed)` gives .NET's sequence. An unseeded `Random` and `Guid.NewGuid()` repeat in each run.
- Hash codes of strings and objects are the same in each run.
- `ConcurrentDictionary` enumerates a snapshot, with `int` keys in order and other keys as they were added.
- A run stops as not modeled if a set is changed while its `GetViewBetween` is in use, or if it asks for the
  `FullName` of a generic type whose arguments are not C#'s own types.
- A stack trace holds only the place where the exception was first thrown.
- `Debug` and `Trace` have no listeners, so what they write goes nowhere. A failed assertion ends the process, as it
  does with no debugger attached; one of `Debug` only under `--debug`.
- An immutable or frozen collection, whose order .NET leaves open, enumerates whole numbers in order and other keys as
  they were added.
- `Regex` runs on Python's `regex` package. Balancing groups, class subtraction, `RightToLeft`, `ExplicitCapture` and
  `ECMAScript` stop the run as not modeled, as does a match that backtracks for seconds, whatever its timeout.
  A stand-in's text matches any pattern.
- A task prints as .NET's class for it only if it comes from an async method, `Run`, `Delay` or `WhenAll`. `GetType()`
  always gives `Task` or `Task<T>`.
- `Path` separates with `/`.

## Where the language differs from C#

- Code that Roslyn rejects may still run. Definite assignment, accessibility and most constraints are not checked, and
  of two overloads that are equally good the first declared is called.
- Every extension method in the snippet is in scope, whatever its namespace.
- `stackalloc` makes an array, and `nint` is `long`. A tuple of more than seven elements has no `Rest`.
- A run stops as not modeled if it reaches a pointer, `dynamic` on a real value, the invocation of an expression tree,
  reflection beyond the names of types, a tuple pattern on an `object`, a custom interpolated string handler, or a
  comparison by reference of two equal boxed `bool`s.
- Inline arrays are not modeled, nor is `++` or `??=` on an extension property.

[The model](model.md) lists where threads, locks and tasks differ.
"""


def is_public(member: Member) -> bool:
    if member.container.is_native:
        return "protected" not in member.modifiers
    return "public" in member.modifiers or member.container.kind in ("interface", "enum")


def member_names(definition: TypeDefinition) -> Iterator[str]:
    """Those that C# can name: not accessors, defaults or explicit interface implementations."""
    for base in definition.supertypes[:1]:
        # The members that a model's hidden base class gives it are its own in .NET.
        if isinstance(base, NamedType) and "internal" in base.definition.modifiers:
            yield from member_names(base.definition)
    for name in list(definition.member_names()):
        members = [member for member in definition.members(name) if isinstance(member, Member)]
        if name.startswith("op_"):
            yield "operators"
        elif name == ".ctor":
            yield "constructors"
        elif (
            name not in ("default", "unknown")
            and not name.startswith(("get_", "set_", "add_", "remove_"))
            and any(map(is_public, members))
        ):
            yield f"`{name}`"


def spelled(definition: TypeDefinition) -> str:
    parameters = ", ".join(parameter.name for parameter in definition.type_parameters)
    return f"`{definition.name}<{parameters}>`" if parameters else f"`{definition.name}`"


def entry(family: list[TypeDefinition]) -> str:
    """One item for the types that share a name, such as every `Func`."""
    title = " to ".join(map(spelled, (family[0], family[-1]))) if family[2:] else ", ".join(map(spelled, family))
    names = sorted({name for definition in family for name in member_names(definition)})
    text = f"**{title}**: {', '.join(names)}" if names else f"**{title}**"
    return textwrap.fill(text, 120, initial_indent="- ", subsequent_indent="  ", break_long_words=False)


def public_types() -> list[TypeDefinition]:
    files = {path for paths in catalog.MODEL_FILES.values() for path in paths if "library" in path.parts[-3:-1]}
    modeled = [type for path in files for type in models.load(path).program.types if type.container is None]
    return [type for type in (*catalog.all_definitions(), *modeled) if "internal" not in type.modifiers]


def reference() -> str:
    definitions = sorted(public_types(), key=lambda found: (found.namespace, found.name, len(found.type_parameters)))
    lines = [INTRODUCTION.rstrip()]
    for namespace, members in groupby(definitions, lambda found: found.namespace):
        lines += ["", f"## {namespace}", ""]
        lines += [entry([*family]) for _, family in groupby(members, lambda found: found.name)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
