"""What all the parts of the printer share."""

from typing import Any

from movenext import syntax
from movenext.printing.comments import Comments
from movenext.printing.names import MemberNames, NameStyle
from movenext.printing.outline import Outline
from movenext.printing.page import Page
from movenext.printing.types import TypeSpeller
from movenext.printing.written import WrittenCode
from movenext.semantics.program import Program
from movenext.semantics.symbols import Field, Method
from movenext.source.text import Span


class Context:
    def __init__(self, program: Program, outline: Outline, style: NameStyle, annotate: bool, with_places: bool) -> None:
        self.program = program
        self.source = program.unit.source
        self.outline = outline
        self.annotate = annotate
        self.names = MemberNames(program, outline, style)
        self.types = TypeSpeller(program, self.names)
        self.page = Page(self.source, with_places)
        self.comments: list[Comments] = []
        """The comments of each member that is printed."""
        self.primary_parameters: dict[Field, Field] = {}
        """The primary constructor parameters that generated code reads, each with the member that exposes it."""
        self.ways_to_this: dict[Field, None] = {}
        """The primary constructor parameters through which an initializer or the base's arguments reach `this`."""
        self.presumed_members: dict[str, None] = {}
        """The undeclared names that generated code reaches through the user's object."""
        self.unsafe_accessors: dict[Method, Method] = {}
        """For each method that generated code cannot call by its name, the one that is declared to reach it."""
        self.written = WrittenCode(self.source, [])
        """The source of the member being printed."""

    @property
    def needs(self) -> tuple[dict[Any, Any], ...]:
        """What printing has found that the file must declare."""
        return self.types.named_anonymous_types, self.primary_parameters, self.ways_to_this, self.unsafe_accessors

    def read_source_of(self, declarations: list[syntax.Node]) -> None:
        if declarations != self.written.declarations:
            self.written = WrittenCode(self.source, declarations)

    def starts_with(self, span: Span, *beginnings: str) -> bool:
        """Whether the source at `span` starts with one of these. The bound tree does not keep every spelling."""
        return span.start >= 0 and self.source.text.startswith(beginnings, span.start, span.end)
