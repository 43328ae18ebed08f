"""All that the page shows of one snippet."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from movenext.analysis.explain import explain
from movenext.analysis.report import Explanation
from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.platform.stack import on_deep_stack
from movenext.semantics.program import Entry
from movenext.source.diagnostics import SourceError
from movenext.trace.run import Run
from movenext.trace.subjects import Detail
from movenext.views.stepper import Recording, Stepper, record
from movenext.views.web.lanes import Timeline, timeline_of
from movenext.views.web.report import Report, report_of, report_of_error

_EVENTS_OF_A_SHORT_RUN, _EVENTS_OF_AN_OPENING = 1_000, 3_000
_BLANK = Report("", "Paste some C#, or pick an example", "A lone method is enough: it needs no class or Main.", None)


class Lowered(Struct, frozen=True):
    text: str
    origins: list[int]
    """For each line, its source line or 0."""


class Steps(Struct, frozen=True):
    recording: Recording
    timeline: Timeline


class Result(Struct, frozen=True):
    """The result of the snippet on one host."""

    report: Report
    steps: Steps | None = None
    lacks_steps: bool = False
    """Whether the steps were left out for speed, so that asking with `is_patient` would get them."""


class Choices(Struct, frozen=True):
    entries: list[str]
    inferred: dict[str, str]
    """For each setting that the page left open, the value that it got."""


class Answer(Struct, frozen=True):
    lowered: Lowered | None
    choices: Choices | None
    result: Result


@on_deep_stack
def answer(text: str, options: Options, is_patient: bool = True) -> Answer:
    """The whole reply for a snippet. Code that cannot be run is still shown lowered."""
    if not text.strip():
        return Answer(None, Choices([], {}), Result(_BLANK))
    snippet = lowered = choices = None
    try:
        snippet = Snippet(text, options)
        choices = Choices(_method_names(snippet), {})
        lowered = lowered_of(snippet)
        choices = _with_inferred(choices, snippet)
        return Answer(lowered, choices, result_of(snippet, is_patient))
    except SourceError as error:
        # Once the text is parsed, errors point into what tidying made of it, and the editor holds the original.
        placed = SourceError(*map(snippet.unit.paste.as_pasted, error.diagnostics)) if snippet else error
        return Answer(lowered, choices, Result(report_of_error(placed, options.host)))


def lowered_of(snippet: Snippet) -> Lowered:
    printed = snippet.printed
    origins = [printed.source_map.source_line(line) or 0 for line in range(1, printed.text.count("\n") + 1)]
    return Lowered(printed.text.removesuffix("\n"), origins)


def _method_names(snippet: Snippet) -> list[str]:
    written = (method for method in snippet.bound.bodies if method.kind == "method" and method.name.isidentifier())
    names = dict.fromkeys((method.container.name, method.name) for method in sorted(written, key=lambda m: m.span))
    uses = Counter(name for _, name in names)
    return [f"{type}.{name}" if uses[name] > 1 else name for type, name in names]


def _with_inferred(choices: Choices, snippet: Snippet) -> Choices:
    started = [entry.name for entry in snippet.entries]
    values = {"entry": ", ".join(started), "framework": snippet.framework.name, "cores": str(snippet.cores)}
    inferred = {name: value for name, value in values.items() if getattr(snippet.given_options, name) is None}
    return Choices(list(dict.fromkeys([*started, *choices.entries])), inferred)


def result_of(snippet: Snippet, is_patient: bool = True) -> Result:
    """The result on one host.

    Unless `is_patient`, a long run's steps are left out, so that its verdict comes sooner.
    """
    explanation = explain(snippet)
    # A second question about a run that never ends would have to run it to its limit again.
    waits = is_patient or explanation.shown.outcome == "limit"
    stepped = snippet if waits else snippet.limited(events=_EVENTS_OF_A_SHORT_RUN)
    stepper = Stepper(snippet, _shown(stepped, explanation, "statements"))
    if not waits and stepper.run.ending.limit == "events":
        return Result(report_of(snippet, explanation, []), lacks_steps=True)
    steps = _recorded(stepper)
    return Result(report_of(snippet, explanation, steps.recording.moments), steps)


def steps_of(snippet: Snippet, entry: Entry, schedule: str) -> Steps:
    return _recorded(Stepper(snippet, (entry, snippet.modeled(snippet.replay(entry, schedule, "statements")))))


def _recorded(stepper: Stepper) -> Steps:
    recording = record(stepper)
    return Steps(recording, timeline_of(recording))


def diagram(snippet: Snippet, kind: str, format: str = "svg") -> str:
    """A diagram. One of a run shows the run that the verdict is about."""
    from movenext.views.diagrams import draw
    from movenext.views.diagrams.scene import scene_of

    if kind == "states":
        return draw(snippet, kind, format)
    return draw(snippet, kind, format, scene=scene_of(snippet, *_shown(snippet, explain(snippet), "scheduling")))


def _shown(snippet: Snippet, explanation: Explanation, detail: Detail) -> tuple[Entry, Run]:
    """Replays the run that the verdict is about, since an explanation keeps only the start of a long trace."""
    entry = explanation.shown_entry
    is_endless = explanation.shown.ending.limit is not None
    traced = snippet.limited(events=_EVENTS_OF_AN_OPENING) if is_endless else snippet
    run = traced.replay(entry, explanation.shown.schedule, detail)
    if is_endless and run.ending.limit == "events":
        # The usual message advises raising a limit, which would not change this one.
        message = f"the run does not finish, and only its first {len(run.trace):,} events are shown here"
        run = replace(run, ending=replace(run.ending, message=message))
    return entry, run
