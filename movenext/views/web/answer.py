"""All that the page shows of one snippet."""

from msgspec import Struct
from msgspec.structs import replace

from movenext.analysis.explain import explain
from movenext.analysis.report import Explanation
from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.source.diagnostics import SourceError
from movenext.trace.run import Run
from movenext.trace.subjects import Detail
from movenext.views.diagrams import draw
from movenext.views.diagrams.scene import scene_of
from movenext.views.highlighting import Line, highlight
from movenext.views.stepper import Recording, Stepper, record
from movenext.views.web.lanes import Timeline, timeline_of
from movenext.views.web.report import Report, report_of, report_of_error

_EVENTS_OF_A_SHORT_RUN, _EVENTS_OF_AN_OPENING = 1_000, 3_000
_BLANK = Report("", "Paste some C#, or pick an example", "A lone method is enough: it needs no class or Main.", None)


class Lowered(Struct, frozen=True):
    lines: list[Line]
    origins: list[int]
    """For each line, its source line or 0."""


class Result(Struct, frozen=True):
    """On one host."""

    report: Report
    recording: Recording | None = None
    timeline: Timeline | None = None
    lacks_steps: bool = False
    """Whether a patient question would get a recording."""


class Answer(Struct, frozen=True):
    source: list[Line]
    lowered: Lowered | None
    result: Result


def answer(text: str, options: Options, is_patient: bool = True) -> Answer:
    """A run that stops at something not modeled still shows its lowered code."""
    source, lowered = highlight(text), None
    if not text.strip():
        return Answer(source, None, Result(_BLANK))
    try:
        snippet = Snippet(text, options)
        lowered = lowered_of(snippet)
        return Answer(source, lowered, result_of(snippet, is_patient))
    except SourceError as error:
        return Answer(source, lowered, Result(report_of_error(error, options.host)))


def lowered_of(snippet: Snippet) -> Lowered:
    printed = snippet.printed
    lines = highlight(printed.text.removesuffix("\n"))
    return Lowered(lines, [printed.source_map.source_line(line) or 0 for line in range(1, len(lines) + 1)])


def result_of(snippet: Snippet, is_patient: bool = True) -> Result:
    """Unless it `is_patient`, the verdict of a long run does not wait for its steps."""
    explanation = explain(snippet)
    # A second question about a run that never ends would have to run it to its limit again.
    waits = is_patient or explanation.shown.outcome == "limit"
    stepped = snippet if waits else snippet.limited(events=_EVENTS_OF_A_SHORT_RUN)
    stepper = Stepper(snippet, _shown(stepped, explanation, "statements"))
    if not waits and stepper.run.ending.limit == "events":
        return Result(report_of(explanation, []), lacks_steps=True)
    recording = record(stepper)
    return Result(report_of(explanation, recording.moments), recording, timeline_of(recording))


def diagram(snippet: Snippet, kind: str) -> str:
    """As SVG. A diagram of a run shows the one that the verdict tells of."""
    if kind == "states":
        return draw(snippet, kind, "svg")
    return draw(snippet, kind, "svg", scene=scene_of(snippet, *_shown(snippet, explain(snippet), "scheduling")))


def _shown(snippet: Snippet, explanation: Explanation, detail: Detail) -> tuple[Entry, Run]:
    """The run that the verdict tells of, again: an explanation keeps only the start of a long trace."""
    entry = snippet.entries[explanation.shown_entry]
    is_endless = explanation.shown.outcome == "limit"
    traced = snippet.limited(events=_EVENTS_OF_AN_OPENING) if is_endless else snippet
    run = snippet.modeled(traced.replay(entry, explanation.shown.schedule, detail))
    if is_endless and run.ending.limit == "events":
        # The usual message advises raising a limit, which would not change this one.
        message = f"the run does not finish, and only its first {len(run.trace):,} events are shown here"
        run = replace(run, ending=replace(run.ending, message=message))
    return entry, run
