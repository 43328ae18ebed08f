"""The jump, at the start of `MoveNext` and of each `try` in it, to where the function last stopped."""

from msgspec import Struct

from movenext.lowering.factory import Factory
from movenext.semantics.patterns import ComparisonPattern
from movenext.semantics.statements import Block, Case, Labeled, Section, Switch
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Statement
from movenext.source.text import Span

ENTER_TRY = "enterTry"
"""The name of the label just before a `try` that has a dispatch of its own."""


class Resume(Struct):
    """One branch of a dispatch."""

    states: list[int]
    statements: list[Statement]


class Region:
    """The flattened statements of the whole body, or of one `try` block."""

    def __init__(self) -> None:
        self.locals: list[Variable] = []
        self.statements: list[Statement] = []
        self.resumes: list[Resume] = []

    def closed(self, span: Span, state: Variable) -> Block:
        return Block(span, tuple(self.locals), [*self._dispatch(state), *self.statements])

    def _dispatch(self, state: Variable) -> list[Statement]:
        f = Factory(state.span)
        match self.resumes, self.statements[:1]:
            case [], _:
                return []
            case [Resume(statements=[_])], [Labeled(label=label)] if label.name == ENTER_TRY:
                return []
            case [Resume(states=[number], statements=statements)], _:
                return [f.if_(f.binary(state, "==", number), *statements)]
        return [Switch(f.span, f.read(state), (), [_section(f, resume) for resume in self.resumes], Label("start"))]


def _section(f: Factory, resume: Resume) -> Section:
    cases = [Case(f.span, ComparisonPattern(f.span, "==", f.literal(number))) for number in resume.states]
    return Section(resume.statements[-1].span, Label("case"), cases, resume.statements)
