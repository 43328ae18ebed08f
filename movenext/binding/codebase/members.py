"""The declarations of every file, and each member's body on demand. A mistake in one costs only that member."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial

from movenext.binding.codebase.construction import Construction
from movenext.binding.compilation import Compilation
from movenext.binding.declarations.constructors import (
    add_implicit_constructors,
    add_static_constructor,
    bind_constructor,
)
from movenext.binding.declarations.drafts import Draft
from movenext.binding.declarations.members import declare_members
from movenext.binding.declarations.top_level import declare_main
from movenext.binding.declarations.types import Drafts, TypeCollector, resolve_supertypes
from movenext.binding.kept_as_stand_ins import CANDIDATES
from movenext.binding.standins import StandIns
from movenext.grammar.workspace import Workspace
from movenext.library import catalog
from movenext.library.standins.assumptions import AssumptionError, Assumptions
from movenext.semantics.guesses import Topic
from movenext.semantics.hierarchy import lineage
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Field, Method, TypeDefinition
from movenext.semantics.types import NamedType
from movenext.source.diagnostics import Diagnostic, SourceError, SpanError
from movenext.source.paste import Paste
from movenext.source.projects import Project
from movenext.source.text import Span
from movenext.syntax import CompilationUnit
from movenext.values.strand import Site

SMALL_CODEBASE = 400_000
"""Characters. Up to this size nothing is left out of a slice."""


class Codebase:
    def __init__(self, workspace: Workspace, assume: Sequence[str] = ()) -> None:
        catalog.load_core()
        self.workspace = workspace
        self.source = workspace.source
        self.drafts: dict[TypeDefinition, Draft] = {}
        self.binders: dict[Method, Callable[[], None]] = {}
        """For every member that has a body."""
        self.failures: dict[Method, SpanError] = {}
        self.shared = Compilation(next(iter(workspace.units.values())))
        # Every file must mean the same type by a name.
        self.shared.kept_as_stand_ins = CANDIDATES
        self.exceptions: dict[str, NamedType] = {}
        self._projects: dict[TypeDefinition, Project] = {}
        self._distances: dict[Project, dict[Project, int]] = {}
        self._constructions: dict[Block, Construction] = {}
        self.assume = assume
        try:
            self._assumptions = Assumptions(assume, self.source)
        except AssumptionError as error:
            raise SourceError(Diagnostic(str(error), cause="usage")) from None
        self._declare()

    @cached_property
    def is_small(self) -> bool:
        return sum(len(file.text) for file in self.source.files) <= SMALL_CODEBASE

    def assumed(self, topic: Topic, path: str, span: Span) -> str | None:
        """For the guesses that are made while binding."""
        return self._assumptions.given(topic, path, Site("", self.source.line_of(span.start), span), 0)

    def body(self, method: Method) -> Block | None:
        """None if it has none, or one that cannot be bound."""
        if method not in self.shared.bodies and method not in self.failures and method in self.binders:
            self.rebind(method)
        return self.shared.bodies.get(method)

    def construction(self, constructor: Method) -> Construction | None:
        body = self.body(constructor)
        if body and body not in self._constructions:
            self._constructions[body] = Construction(body, self.body)
        return self._constructions[body] if body else None

    def rebind(self, method: Method) -> None:
        with _noting_failure(self.span_of(method), partial(self.failures.__setitem__, method)):
            self.binders[method]()

    def span_of(self, method: Method) -> Span:
        """An implicit constructor has the place of its type."""
        start = method.container.span.start
        return method.span if method.span.start >= 0 else Span(start, start)

    def path_of(self, method: Method) -> str:
        return self.source.file_of(self.span_of(method).start).path or ""

    def component_of(self, definition: TypeDefinition) -> Paste | None:
        """Its `.razor` file, if it has one."""
        pastes = (part.scope.compilation.unit.paste for part in self.drafts[definition].parts)
        return next((paste for paste in pastes if paste.is_razor), None)

    def project_of(self, definition: TypeDefinition) -> Project:
        return self._projects[definition]

    def distances_from(self, project: Project) -> dict[Project, int]:
        """The projects that it sees, ranked from the nearest."""
        if project not in self._distances:
            self._distances[project] = {each: at for at, each in enumerate(self.workspace.references(project))}
        return self._distances[project]

    def _declare(self) -> None:
        by_project: dict[Project, list[CompilationUnit]] = {}
        for path, unit in self.workspace.units.items():
            by_project.setdefault(self.workspace.documents[path].project, []).append(unit)
        mains = [main for project, units in by_project.items() for main in self._collect_types(project, units)]
        drafts = list(self.drafts.values())
        self._for_each(drafts, resolve_supertypes)
        # A record looks at the members that it inherits.
        self._for_each(sorted(drafts, key=lambda each: len(list(lineage(each.definition.type)))), declare_members)
        self._for_each(drafts, add_implicit_constructors)
        for declare in mains:
            declare()
        self._for_each(drafts, self._complete)

    def _collect_types(self, project: Project, units: list[CompilationUnit]) -> Iterator[Callable[[], None]]:
        """Yields what declares each file's top-level statements."""
        usings = [*self.workspace.usings(project), *(each for unit in units for each in unit.usings if each.is_global)]
        partial_types: Drafts = {}
        for unit in units:
            with _noting_failure(unit.span, self.shared.errors.append):
                collector = TypeCollector(_FileCompilation(self, unit, project), usings, partial_types)
                if loose := collector.wrap_loose_code():
                    yield partial(declare_main, *loose)
                for draft in collector.drafts:
                    self.drafts[draft.definition] = draft
                    self._projects[draft.definition] = project

    def _for_each(self, drafts: list[Draft], step: Callable[[Draft], None]) -> None:
        for draft in drafts:
            with _noting_failure(draft.definition.span, self.shared.errors.append):
                step(draft)

    def _complete(self, draft: Draft) -> None:
        span = draft.definition.span
        fields: list[Callable[[], None]] = [
            partial(self.shared.settle, each) for each in draft.definition.declared if type(each) is Field
        ]
        for step in (*draft.signatures, *fields):
            with _noting_failure(span, self.shared.errors.append):
                step()
        add_static_constructor(draft)
        self.binders |= draft.bodies
        self.binders |= {each.method: partial(bind_constructor, each, draft) for each in draft.constructors}

    def visible(self, definition: TypeDefinition, project: Project) -> int | None:
        """How far its project is from that one, if that one can see it."""
        owner = self._projects.get(definition)
        return self.distances_from(project).get(owner) if owner else None


class _FileCompilation(Compilation):
    """One file's view of the tables that all the files share."""

    def __init__(self, codebase: Codebase, unit: CompilationUnit, project: Project) -> None:
        vars(self).update(vars(codebase.shared))
        self.unit = unit
        self.undeclared_types = set()
        self.is_loose = project.path is None
        self._stand_ins = StandIns(unit, codebase.exceptions, codebase.assumed)
        self._codebase, self._project = codebase, project

    def declared_types(self, name: str) -> Sequence[TypeDefinition]:
        return sorted(filter(self._sees, super().declared_types(name)), key=self._nearness)

    def declared_extensions(self, name: str) -> Sequence[Method]:
        return [method for method in super().declared_extensions(name) if self._sees(method.container)]

    def _sees(self, definition: TypeDefinition) -> bool:
        if "file" in definition.modifiers:
            return self._is_own(definition)
        return self._codebase.visible(definition, self._project) is not None

    def _nearness(self, definition: TypeDefinition) -> tuple[bool, int]:
        return not self._is_own(definition), self._codebase.visible(definition, self._project) or 0

    def _is_own(self, definition: TypeDefinition) -> bool:
        return self.unit.span.start <= definition.span.start <= self.unit.span.end


@contextmanager
def _noting_failure(span: Span, note: Callable[[SpanError], None]) -> Iterator[None]:
    try:
        yield
    except SpanError as error:
        note(error.with_traceback(None))
    except Exception as error:
        note(SpanError(span, SourceError.of_fault(error).diagnostics[0].message, cause="internal"))
