"""Text to a syntax tree."""

import re
from collections.abc import Iterable

from movenext.grammar.automaton import Parser, UnexpectedTokenError
from movenext.grammar.builders.namespaces import contents
from movenext.grammar.lexer import Lexer
from movenext.grammar.scanner import Scanner
from movenext.source.diagnostics import Diagnostic, SourceError, SpanError
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.source.normalize import normalized
from movenext.source.paste import Paste, TidyNote
from movenext.source.text import SourceFile, SourceText
from movenext.syntax import CompilationUnit, NamespaceDeclaration
from movenext.syntax.nodes import below_depth


def parse(text: str, limits: Limits = DEFAULT_LIMITS) -> CompilationUnit:
    """Parses a file, a fragment or an untidy paste. Raises `SourceError`."""
    if len(text) > limits.source_size:
        raise SourceError(Diagnostic(f"the text is longer than {limits.describe('source_size')}", cause="limit"))
    paste = normalized(text)
    if not paste.text.strip():
        raise SourceError(Diagnostic("the input is empty; paste some C#"))
    try:
        return _with_its_only_branch(_parse_exactly(paste, limits), limits)
    except SpanError as error:
        first_error = error
    if first_error.cause == "limit":
        raise SourceError(paste.locate(first_error))
    if "\0" in text:
        raise SourceError(Diagnostic("this is binary data, not C# source text"))

    from movenext.source.tidy import tidy

    unit = tidy(paste, first_error, lambda tidier: _parse_exactly(tidier, limits))
    if not unit.members:
        raise SourceError(Diagnostic("no C# code was found in this text"))
    return unit


def parse_file(
    paste: Paste, path: str, start: int, limits: Limits = DEFAULT_LIMITS, symbols: Iterable[str] = ()
) -> CompilationUnit:
    """One file among several, as it is, with offsets from `start` on. Raises `SourceError`."""
    file = SourceFile(paste.text, path, start)
    try:
        return _parse(file, paste, limits, symbols)
    except SpanError as error:
        raise SourceError(error.located_in(SourceText("", [file]))) from None


def _with_its_only_branch(unit: CompilationUnit, limits: Limits) -> CompilationUnit:
    """Whoever pastes a file that is all under `#if ANDROID` means the build in which that holds."""
    members = (each.members if type(each) is NamespaceDeclaration else (each,) for each in unit.members)
    if not unit.inactive or any(members):
        return unit
    directive = max(each for each in unit.directives if each.start < unit.inactive[0].start)
    if not re.match(r"#\s*if\b(?!\s*false\b)", text := unit.source[directive].strip()):
        return unit
    note = TidyNote(
        unit.source.line_of(directive.start), f"All of the code is under `{text}`, so that is taken to hold."
    )
    return _parse_exactly(unit.paste.rewritten([(directive, "#if true")], note), limits)


def _parse_exactly(paste: Paste, limits: Limits) -> CompilationUnit:
    return _parse(SourceFile(paste.text), paste, limits, ())


def _parse(file: SourceFile, paste: Paste, limits: Limits, symbols: Iterable[str]) -> CompilationUnit:
    source = SourceText(file.text, [file])
    scanner = Scanner(file.text, limits, file.start, symbols)
    parser = Parser()
    lexer = Lexer(scanner.scan(), parser)
    try:
        top = contents(parser.parse(lexer.lex()), is_component=paste.is_razor)
    except UnexpectedTokenError:
        from movenext.grammar.errors import explain_failure

        raise explain_failure(lexer, source) from None
    unit = CompilationUnit(
        file.span,
        tuple(top.usings),
        tuple(top.attributes),
        tuple(top.members),
        source,
        tuple(scanner.comments),
        tuple(scanner.preprocessor.directives),
        tuple(scanner.preprocessor.inactive),
        frozenset(scanner.preprocessor.symbols),
        paste,
    )
    _check_depth(unit, limits)
    return unit


def _check_depth(unit: CompilationUnit, limits: Limits) -> None:
    """Later stages recurse over the tree, and a long sum is deep without having any brackets."""
    if level := below_depth(unit, limits.nesting):
        raise SpanError(level[0].span, f"this code nests deeper than {limits.describe('nesting')}", cause="limit")
