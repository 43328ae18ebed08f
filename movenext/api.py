"""The Python functions. Each tidies and infers alike, and raises `SourceError` for input that it cannot handle."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, TypeVar, Unpack

import msgspec
from msgspec.structs import astuple

from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.platform.stack import on_deep_stack
from movenext.platform.tuning import tuned
from movenext.results import Lowering, RunResult
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.syntax.unit import CompilationUnit

if TYPE_CHECKING:
    from movenext.analysis.check.report import Report
    from movenext.analysis.explain import Explanation
    from movenext.analysis.load import LoadReport
    from movenext.analysis.search.exploration import Exploration
    from movenext.printing import NameStyle
    from movenext.stacks.frames import Stack

Checked = TypeVar("Checked")
Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class _Setting(TypedDict, total=False):
    framework: str | None
    entry: str | None
    assume: str | Sequence[str]
    limits: Limits


class _FullSetting(_Setting, total=False):
    cores: int | None
    debug: bool


def _snippet(source: str, **setting: object) -> Snippet:
    if not isinstance(source, str):
        raise SourceError(
            Diagnostic(f"the source must be C# text in a str, not {type(source).__name__}", cause="usage")
        )
    return Snippet(source, _options(**setting))


def _options(**setting: object) -> Options:
    if isinstance(assume := setting.get("assume"), str):
        setting["assume"] = (assume,)
    return _checked(setting, Options, "an argument")


def _checked(value: object, kind: type[Checked], name: str) -> Checked:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise SourceError(Diagnostic(f"{name} cannot be used: {error}", cause="usage")) from None


def _paths(paths: Paths) -> list[Path]:
    try:
        return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
    except TypeError:
        raise SourceError(Diagnostic("paths must be a path or a list of paths", cause="usage")) from None


def parse(source: str, *, limits: Limits = DEFAULT_LIMITS) -> CompilationUnit:
    """The syntax tree."""
    return _snippet(source, limits=limits).unit


@tuned()
def lower(
    source: str,
    debug: bool = False,
    names: NameStyle = "legal",
    *,
    method: str | None = None,
    annotate: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Lowering:
    """The source with each async function as the state machine that Roslyn makes of it."""
    snippet = _snippet(source, debug=debug, limits=limits)
    return Lowering(snippet, snippet.print(names, annotate, method))


@on_deep_stack
def run(
    source: str,
    host: str | None = None,
    cores: int | None = None,
    debug: bool = False,
    *,
    schedule: str | None = None,
    **setting: Unpack[_Setting],
) -> RunResult:
    """Runs the state machines on the modeled runtime, which has 8 cores unless told otherwise."""
    return RunResult(_snippet(source, host=host, schedule=schedule, cores=cores, debug=debug, **setting))


@on_deep_stack
def explain(
    source: str,
    host: str | None = None,
    library: bool = False,
    *,
    strict: bool = False,
    schedule: str | None = None,
    **setting: Unpack[_FullSetting],
) -> Explanation:
    """The verdict, the findings with fixes that were run, the assumptions, and the outcome under each host."""
    from movenext.analysis.explain import explain
    from movenext.views.notebook import DisplayedExplanation

    snippet = _snippet(source, host=host, library=library, strict=strict, schedule=schedule, **setting)
    return DisplayedExplanation(*astuple(explain(snippet)))


@on_deep_stack
def explore(source: str, host: str | None = None, seconds: float = 10, **setting: Unpack[_FullSetting]) -> Exploration:
    """Every distinct result that some schedule gives."""
    from movenext.analysis.search.exploration import explore

    return explore(_snippet(source, host=host, **setting), _checked(seconds, float, "seconds"))


@on_deep_stack
def load(
    source: str,
    host: str | None = None,
    requests: int = 100,
    rate: float | None = None,
    **setting: Unpack[_FullSetting],
) -> LoadReport:
    """Latency and threads when the entry point gets `requests` calls, at once or at `rate` a second."""
    from movenext.analysis.load import load

    rate = None if rate is None else _checked(rate, float, "rate")
    return load(_snippet(source, host=host, **setting), _checked(requests, int, "requests"), rate)


def check(
    paths: Paths,
    host: str | None = None,
    library: bool = False,
    *,
    strict: bool = False,
    ignore: Sequence[str] = (),
    jobs: int = 1,
    **setting: Unpack[_FullSetting],
) -> Report:
    """The findings of every entry in these files, folders, projects or solutions."""
    from movenext.analysis.check import Check

    options = _options(host=host, library=library, strict=strict, **setting)
    return Check(_paths(paths), options, _checked(ignore, list[str], "ignore")).report(_checked(jobs, int, "jobs"))


def stack(text: str, paths: Paths = (), *, limits: Limits = DEFAULT_LIMITS) -> Stack:
    """A stack trace or `dumpasync` output in the terms of the source, which is looked for in `paths`."""
    from movenext.stacks import stack

    return stack(_checked(text, str, "the text"), _paths(paths), _checked(limits, Limits, "limits"))
