"""The Python functions. Each tidies and infers alike, and raises `SourceError` for input that it cannot handle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypedDict, Unpack

from msgspec.structs import astuple

from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.results import Lowering, RunResult
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.syntax.unit import CompilationUnit

if TYPE_CHECKING:
    from movenext.analysis.explain import Explanation
    from movenext.analysis.load import LoadReport
    from movenext.analysis.search import Exploration
    from movenext.printing import NameStyle


class _Setting(TypedDict, total=False):
    entry: str | None
    assume: str | Sequence[str]
    limits: Limits


class _FullSetting(_Setting, total=False):
    cores: int | None
    debug: bool


def _snippet(source: str, host: str | None, schedule: str | None = None, **setting: Unpack[_FullSetting]) -> Snippet:
    assume = setting.get("assume", ())
    options = Options(
        host=host,
        entry=setting.get("entry"),
        cores=setting.get("cores"),
        assume=(assume,) if isinstance(assume, str) else tuple(assume),
        schedule=schedule,
        debug=setting.get("debug", False),
        limits=setting.get("limits", DEFAULT_LIMITS),
    )
    return Snippet(source, options)


def parse(source: str, *, limits: Limits = DEFAULT_LIMITS) -> CompilationUnit:
    """The syntax tree."""
    return Snippet(source, Options(limits=limits)).unit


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
    snippet = Snippet(source, Options(debug=debug, limits=limits))
    return Lowering(snippet, snippet.print(names, annotate, method))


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
    return RunResult(_snippet(source, host, schedule, cores=cores, debug=debug, **setting))


def explain(
    source: str, host: str | None = None, *, schedule: str | None = None, **setting: Unpack[_FullSetting]
) -> Explanation:
    """The verdict, the findings with fixes that were run, the assumptions, and the outcome under each host."""
    from movenext.analysis.explain import explain
    from movenext.views.notebook import DisplayedExplanation

    return DisplayedExplanation(*astuple(explain(_snippet(source, host, schedule, **setting))))


def explore(source: str, host: str | None = None, seconds: float = 10, **setting: Unpack[_FullSetting]) -> Exploration:
    """Every distinct result that some schedule gives."""
    from movenext.analysis.search import explore

    return explore(_snippet(source, host, **setting), seconds)


def load(
    source: str,
    host: str | None = None,
    requests: int = 100,
    rate: float | None = None,
    **setting: Unpack[_FullSetting],
) -> LoadReport:
    """Latency and threads when the entry point gets `requests` calls, at once or at `rate` a second."""
    from movenext.analysis.load import load

    return load(_snippet(source, host, **setting), requests, rate)
