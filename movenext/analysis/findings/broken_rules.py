"""A framework's own rule was broken. The rule brings its words, and says under which finding it is reported."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import await_the_call
from movenext.analysis.fixes.blocking import stop_blocking, use_async_form
from movenext.analysis.narration.exceptions import ends_with_throw_at, tell_exception
from movenext.analysis.observation import Observation
from movenext.trace import events


def faults_under(finding: str, seen: Observation) -> Iterator[Fault]:
    for misuse in {each.span: each for each in seen.history.misuses("framework")}.values():
        if (rule := misuse.broken) is None or rule.finding != finding:
            continue
        throws, hangs = ends_with_throw_at(seen, misuse), finding == "never-completed" and seen.waits is not None
        start = "Throws on" if throws else "Hangs on" if hangs else "On"
        message = f"{start} line {misuse.line}: {rule.message.format(what=misuse.what)}"
        steps = [seen.step(misuse, rule.why.format(what=misuse.what)), *(tell_exception(seen)[:1] if throws else ())]
        yield Fault(
            misuse.span, message, steps, partial(_remedies, seen, finding, misuse), rule.advice, throws or hangs
        )


def _remedies(seen: Observation, finding: str, misuse: events.Misused) -> Iterator[Remedy | None]:
    outline = seen.outline
    if finding == "sync-over-async":
        yield from stop_blocking(outline, misuse)
    elif finding == "blocking-in-async":
        yield use_async_form(outline, seen, misuse)
    elif finding == "disposed-before-completion":
        calls = outline.calls_of(outline.function_at(misuse.span))
        dropped = (each for each in calls if not isinstance(outline.parent(each), syntax.Await | syntax.Return))
        yield from (await_the_call(outline, each, "The response now waits for the work.") for each in dropped)
