"""The UI thread blocks or computes for long enough to be noticed."""

from collections.abc import Iterator
from functools import partial

from movenext.analysis.conventions import is_event_handler
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.blocking import move_to_the_pool, stop_blocking, use_async_form
from movenext.analysis.history import Hold, by_site
from movenext.analysis.narration.story import tell_holds
from movenext.analysis.observation import Observation
from movenext.analysis.undeclared_calls import is_likely_brief
from movenext.analysis.wording import capital, modeled
from movenext.frameworks.signatures import undeclared_bases
from movenext.frameworks.ui.controls import BASES_OF_CONTROLS, CONTROL
from movenext.trace import events

_NOTICEABLE_MS = 50
_BASES_OF_THE_UI = (
    *BASES_OF_CONTROLS,
    "Activity",
    "Behaviour",
    "Command",
    "ObservableObject",
    "ViewModel",
    "ViewModelBase",
)


def detect(seen: Observation) -> Iterator[Fault]:
    if not seen.has_run_out and any(each.ends_run for each in seen.faults or ()):
        return  # A freeze that never ends has been told, and the part of it that was traced is no measure.
    for holds in by_site(hold for hold in seen.history.holds if seen.history.role_of(hold.began.thread) == "ui"):
        first, total = holds[0], sum(hold.duration for hold in holds)
        is_expected = seen.waits_for_input(first) or seen.precedes_the_ui(first) or _is_up_to_its_caller(seen)
        if total >= _NOTICEABLE_MS and not (
            is_expected or is_likely_brief(seen, first.span) or seen.blocks_on_purpose(first)
        ):
            texts = [f"{capital(tell_holds(seen, holds))}. The window cannot repaint or take input meanwhile."]
            if first.began.call:
                texts.append("Being in an async method does not help: between its awaits it runs on the UI thread.")
            steps = [seen.step(first, text) for text in texts]
            message = f"The UI is frozen for {modeled(total)} on line {first.began.line}."
            advice = "Move the work to the pool with await Task.Run(...), or await its asynchronous form."
            yield Fault(first.span, message, steps, partial(_remedies, seen, first), advice)


def _is_up_to_its_caller(seen: Observation) -> bool:
    """Whether the entry is in a whole file's class that is no part of the UI. Nothing then shows its thread."""
    outline, method, snippet = seen.outline, seen.entry.method, seen.analysis.snippet
    if not seen.is_part_of_an_application or snippet.given_options.host:
        return False
    function = outline.function_at(method.span)
    is_wired_by_a_designer = is_event_handler(outline, function) and not outline.mentions(function.node)
    is_of_the_ui = any(name.endswith(_BASES_OF_THE_UI) for name in undeclared_bases(method))
    uses_a_control = any(use.role == CONTROL.name for use in seen.history.of(events.StandInUsed))
    return not (is_of_the_ui or uses_a_control or is_wired_by_a_designer or method.attributes)


def _remedies(seen: Observation, hold: Hold) -> Iterator[Remedy | None]:
    if hold.is_on_task:
        yield from stop_blocking(seen.outline, hold)
        return
    if not hold.is_computing:
        yield use_async_form(seen.outline, seen, hold)
    yield move_to_the_pool(seen.outline, hold.stack[-1] if hold.stack else hold)
