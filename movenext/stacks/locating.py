"""Finding a frame's declaration and its await, by lowering the member and comparing the names that come out."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from movenext import lowering, syntax
from movenext.binding.codebase.excerpts import program_of
from movenext.binding.codebase.graph import methods_of
from movenext.binding.codebase.members import Codebase
from movenext.binding.codebase.slices import Slice, Way
from movenext.grammar.workspace import Workspace
from movenext.lowering.names import metadata_name
from movenext.semantics.program import Program
from movenext.semantics.symbols import Method, TypeDefinition
from movenext.semantics.types import NamedType, StandInType, Type
from movenext.source.diagnostics import SourceError, SpanError
from movenext.stacks.frames import Frame
from movenext.stacks.reading import RawFrame


class Locator:
    def __init__(self, workspace: Workspace) -> None:
        self.problems = workspace.problems
        if not workspace.units:
            raise SourceError(*workspace.problems)
        self._codebase = Codebase(workspace)
        self._source = workspace.source
        self._types: dict[str, list[TypeDefinition]] = {}
        for definition in self._codebase.drafts:
            self._types.setdefault(_full_name(definition), []).append(definition)
        self._lowered = cache(self._lower)

    def locate(self, raw: RawFrame) -> Frame:
        frame = raw.as_frame()
        # The last parts of a name may spell the interface of an explicit implementation.
        for length in range(len(raw.types), 0, -1):
            interface = [name for name, _ in raw.types[length:]]
            types = self._types_named(raw.types[:length])
            members = [each for owner in types for each in _members(owner, raw, interface)]
            if members:
                return self._in_member(raw, replace(frame, type=_full_name(members[0].container)), members)
            if types and not interface:
                return replace(frame, mismatch=f"{types[0].name} has no member of this name in the source")
        return frame

    def _types_named(self, parts: list[tuple[str, int | None]]) -> list[TypeDefinition]:
        found = self._types.get(".".join(name for name, _ in parts), [])
        return [each for each in found if len(each.type_parameters) == (parts[-1][1] or 0)] or found

    def _in_member(self, raw: RawFrame, frame: Frame, members: list[Method]) -> Frame:
        functions, mismatch = self._functions(raw, members)
        functions = [each for each in functions if self._holds(each[0], raw.line)] or functions
        if len(functions) != 1:
            lines = ", ".join(str(self._line_of(*each)) for each in functions)
            doubt = f"it could be any of those on lines {lines}" if functions else mismatch
            return replace(frame, file=self._codebase.path_of(members[0]), mismatch=doubt)
        function, program = functions[0]
        file = self._source.file_of(self._codebase.span_of(function).start)
        frame = replace(frame, file=file.path, line=self._line_of(function, program), mismatch=mismatch)
        if raw.line and self._holds(function, raw.line):
            frame = replace(frame, code=file.lines[raw.line - 1].strip())
        elif raw.line and function.kind != "constructor":
            frame = replace(frame, mismatch=f"the trace says line {raw.line}, which is outside it in the source")
        if function.kind == "lambda":
            frame = replace(frame, method=next(_local_functions_around(function), frame.method))
        return frame if raw.state in (None, -1, -2, -3) else self._at_state(frame, function, program)

    def _functions(self, raw: RawFrame, members: list[Method]) -> tuple[list[tuple[Method, Program]], str | None]:
        """Those that the frame may be, and what shows that the source is not that of the code that ran."""
        program = self._lowered(tuple(members), False)
        if raw.nested:
            return self._nested_functions(raw, members)
        members = [each for each in members if each.kind != "initializer"]
        mismatch = None
        if raw.machine_member:
            numbered = [each for each in members if each.ordinal == raw.ordinal]
            members = [each for each in numbered or members if each.is_async or each.is_iterator]
            if not members:
                mismatch = "it is neither async nor an iterator in the source"
            elif not numbered and "partial" not in members[0].container.modifiers:
                # A partial class has generated members, and its files come in the build's order.
                mismatch = (
                    f"it is member {raw.ordinal} of its type in the trace, and {members[0].ordinal} in the source"
                )
        elif raw.parameters is not None:
            fitting = [each for each in members if len(each.parameters) == len(raw.parameters)]
            mismatch = None if fitting or raw.parameters == ["?"] else "it has other parameters in the source"
            likeness = {each: _likeness(each, raw.parameters) for each in fitting}
            members = [each for each in fitting if likeness[each] == max(likeness.values())] or members
        return [(member, program) for member in members], mismatch

    def _nested_functions(
        self, raw: RawFrame, members: list[Method]
    ) -> tuple[list[tuple[Method, Program]], str | None]:
        """A Debug build merges no display classes, so its names may differ."""
        assert raw.nested
        programs = [self._lowered(tuple(members), debug) for debug in (False, True)]
        for spelling in (_spelled, _without_ordinal):
            for program in programs:
                named = [each for each, name in program.emitted_names.items() if spelling(name) == spelling(raw.nested)]
                if named := [each for each in named if each.is_async or each.is_iterator or not raw.machine_member]:
                    is_exact = spelling is _spelled or "partial" in members[0].container.modifiers
                    mismatch = None if is_exact else "its type has other members in the source"
                    return [(each, program) for each in named], mismatch
        alike = [
            each for each in programs[0].emitted_names if raw.local == (each.name if each.kind == "local" else None)
        ]
        if alike and (raw.local or not raw.nested[1]):
            mismatch = "it has other lambdas and local functions beside it in the source" if raw.nested[1] else None
            return [(each, programs[0]) for each in alike], mismatch
        if failure := next(filter(None, map(self._codebase.failures.get, members)), None):
            return [], f"its source could not be read: {failure.message}"
        return [], f"the source has no such {'local function' if raw.local else 'lambda'}"

    def _at_state(self, frame: Frame, function: Method, program: Program) -> Frame:
        if failure := self._codebase.failures.get(function):
            return replace(frame, mismatch=f"its source could not be read: {failure.message}")
        states = (state for machine in program.machines if machine.function is function for state in machine.states)
        state = next((state for state in states if state.number == frame.state), None)
        if state is None:
            return replace(frame, mismatch=f"it has no state {frame.state} in the source")
        at = state.span.start
        return replace(frame, await_line=self._source.line_of(at), code=self._source.line_at(at).strip())

    def _lower(self, members: tuple[Method, ...], debug: bool) -> Program:
        project = self._codebase.project_of(members[0].container)
        program = program_of(Slice(project, members={each: Way(0, each) for each in members}), self._codebase)
        try:
            return lowering.lower(program, debug)
        except SpanError as error:
            self._codebase.failures |= dict.fromkeys(members, error)
            return program

    def _line_of(self, function: Method, program: Program) -> int:
        """Of its name, since a declaration starts at its attributes."""
        span = self._codebase.span_of(function)
        declarations = (node for node in syntax.walk(program.unit) if node.span == span)
        named = (getattr(node, "name_span", None) for node in declarations)
        return self._source.line_of((next(filter(None, named), None) or span).start)

    def _holds(self, function: Method, line: int | None) -> bool:
        span = self._codebase.span_of(function)
        return line is not None and self._source.line_of(span.start) <= line <= self._source.line_of(span.end)


def _full_name(definition: TypeDefinition) -> str:
    outer = _full_name(definition.container) if definition.container else definition.namespace
    return f"{outer}.{definition.name}" if outer else definition.name


def _members(definition: TypeDefinition, raw: RawFrame, interface: list[str]) -> Iterator[Method]:
    wanted = _plain(".".join([*interface, raw.member]))
    for method in methods_of(definition):
        name = _plain(metadata_name(method))
        # The namespace of an interface from a package is not known.
        if name == wanted or (method.explicit_interface and wanted.endswith(f".{name}")):
            yield method


def _plain(name: str) -> str:
    """Without type arguments, and with the dots that a machine's name writes as dashes."""
    return re.sub(r"(?<=\w)<.*>", "", name).replace("-", ".")


def _spelled(name: tuple[str, str]) -> str:
    return f"{name[0]}.{name[1].rpartition('>')[2]}"


def _without_ordinal(name: tuple[str, str]) -> str:
    return re.sub(r"\d+_(?=\d)", "", _spelled(name))


def _local_functions_around(function: Method) -> Iterator[str]:
    while function.parent:
        function = function.parent
        if function.kind == "local":
            yield function.name


def _likeness(method: Method, parameters: list[str]) -> int:
    """How many of its parameters' names and types the trace spells as the source does."""
    written = (set(re.findall(r"\w+", each)) for each in parameters)
    pairs = zip(method.parameters, written, strict=True)
    return sum((each.name in words) + (_type_name(each.type) in words) for each, words in pairs)


def _type_name(type: Type) -> str | None:
    if isinstance(type, NamedType):
        return type.definition.name
    if isinstance(type, StandInType):
        return (type.name or "").rpartition(".")[2]
    element: Type | None = getattr(type, "element", None)
    return _type_name(element) if element else getattr(type, "name", None)
