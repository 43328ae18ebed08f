"""The comments that `annotate` adds to explain a machine."""

import re

from movenext.semantics.program import Machine, State
from movenext.semantics.statements import Marker
from movenext.source.text import SourceText, Span

OF_CLOSURE = ["Holds lambdas and local functions, with the variables that they share with their method."]
_QUOTED_LENGTH = 60


def of_machine(machine: Machine, source: SourceText) -> list[str]:
    function = machine.function
    subject = "the lambda" if function.kind == "lambda" else function.legal_name or function.name
    lines = [f"The state machine for {subject} (line {source.line_of(function.span.start)})."]
    if machine.definition.kind == "struct":
        lines.append(
            "It is a struct: it stays on the stack unless an await has to wait, and is then copied to the heap."
        )
    if not function.is_async:
        states = [(0, "ready, but not started"), (-1, "running, or finished")]
    elif function.is_iterator:
        states = [(-3, "ready, but not started"), (-1, "running")]
    else:
        states = [(-1, "not started, or running")]
    for state in machine.states:
        doing = "paused at" if machine.yields_in(state.number) else "waiting at"
        states.append((state.number, f"{doing} line {source.line_of(state.span.start)}: {_cause(state, source)}"))
    for number, state in enumerate(machine.tries, 1):
        line = source.line_of(state.span.start)
        states.append(
            (state.number, f"running inside line {line}'s {_keyword(source, state.span)}, so Finally{number} is due")
        )
    over = "finished" if function.is_async else "disposed"
    is_enumerable = any(field.name == "<>l__initialThreadId" for field in machine.reasons)
    states.append((-2, f"{over}, or not yet asked for an enumerator" if is_enumerable else over))
    return [*lines, "Its states:", *(f"{number:>4}  {meaning}" for number, meaning in states)]


def of_marker(marker: Marker, source: SourceText) -> str:
    line = source.line_of(marker.span.start)
    if marker.event == "fast-path":
        return "Fast path: it has already finished, so the method goes straight on, on the same thread."
    if marker.event == "suspended":
        return f"Slow path: stop in state {marker.state}, and return. MoveNext is called again when it has finished."
    return f"What line {line} awaits has finished, and MoveNext was called again: go back to that await."


def _cause(state: State, source: SourceText) -> str:
    text = _quoted(source, state.span)
    implied = re.match(r"await (foreach|using)\b", text)
    return f"the {state.awaited_method}() of {implied[0]}" if implied and state.awaited_method else text


def _keyword(source: SourceText, span: Span) -> str:
    """Of a `try`, or of the statement that implies one."""
    found = re.match(r"foreach|using|lock", source[span])
    return found[0] if found else "try"


def _quoted(source: SourceText, span: Span) -> str:
    text = " ".join(source[span].split())
    return text if len(text) <= _QUOTED_LENGTH else f"{text[: _QUOTED_LENGTH - 3]}..."
