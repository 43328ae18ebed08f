"""The jump, at the start of `MoveNext` and of each `try` in it, to where the function last stopped."""

from msgspec import Struct

from movenext.lowering.factory import Factory
from movenext.semantics.patterns import BinaryPattern, ComparisonPattern, Pattern
from movenext.semantics.statements import Block, Case, Labeled, Section, Switch
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Statement
from movenext.source.text import Span

ENTER_TRY = "enterTry"
"""The name of the label just before a `try` that has a dispatch of its own."""
_MOST_CASES_LISTED = 6
"""More are written as a range, or else each of many nested `try` statements would list the states of all inside it."""


class Resume(Struct):
    """One branch of a dispatch."""

    states: list[range]
    statements: list[Statement]


class Region:
    """The flattened statements of the whole body, or of one `try` block."""

    def __init__(self) -> None:
        self.locals: list[Variable] = []
        self.statements: list[Statement] = []
        self.resumes: list[Resume] = []

    def states(self) -> list[range]:
        """The states that resume inside this region."""
        merged: list[range] = []
        for states in sorted((each for resume in self.resumes for each in resume.states), key=lambda each: each.start):
            start = merged.pop().start if merged and merged[-1].stop == states.start else states.start
            merged.append(range(start, states.stop))
        return merged

    def closed(self, span: Span, state: Variable) -> Block:
        return Block(span, tuple(self.locals), [*self._dispatch(state), *self.statements])

    def _dispatch(self, state: Variable) -> list[Statement]:
        f = Factory(state.span)
        match self.resumes, self.statements[:1]:
            case [], _:
                return []
            case [Resume(statements=[_])], [Labeled(label=label)] if label.name == ENTER_TRY:
                return []
            case [Resume(states=[states], statements=statements)], _ if len(states) == 1:
                return [f.if_(f.binary(state, "==", states[0]), *statements)]
        return [Switch(f.span, f.read(state), (), [_section(f, resume) for resume in self.resumes], Label("start"))]


def _patterns(f: Factory, states: range) -> list[Pattern]:
    def compared(operator: str, number: int) -> Pattern:
        return ComparisonPattern(f.span, operator, f.literal(number))

    if len(states) <= _MOST_CASES_LISTED:
        return [compared("==", number) for number in states]
    return [BinaryPattern(f.span, "and", compared(">=", states[0]), compared("<=", states[-1]))]


def _section(f: Factory, resume: Resume) -> Section:
    cases = [Case(f.span, pattern) for states in resume.states for pattern in _patterns(f, states)]
    return Section(resume.statements[-1].span, Label("case"), cases, resume.statements)
