"""A run, with the caption that a picture of it needs."""

from collections.abc import Iterable

from msgspec import Struct

from movenext.analysis.assumptions import assumptions
from movenext.analysis.wording import capital, counted, duration, type_name
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.source.text import Span
from movenext.trace.run import Run
from movenext.views.diagrams.caption import Caption, Framing, Legend

_ASSUMPTIONS_SHOWN = 6


class Scene(Struct, frozen=True):
    run: Run
    entry: str
    assumptions: list[str]
    framing: Framing = Framing()

    @property
    def ending(self) -> str:
        run, when = self.run, duration(self.run.elapsed_ms)
        if run.outcome == "completed":
            return f"Completed at {when}."
        how = f"Unhandled {type_name(run.exception)}" if run.exception else "Stopped"
        place = f" (line {run.ending.line})" if run.ending.line else ""
        return f"{'Deadlock' if run.outcome == 'deadlock' else how} at {when}: {run.ending.message.rstrip('.')}{place}."

    def caption(self, subject: str, description: str, legend: Legend, notes: Iterable[str] = ()) -> Caption:
        assumed = self.assumptions[:_ASSUMPTIONS_SHOWN]
        if more := len(self.assumptions) - len(assumed):
            assumed.append(f"`movenext explain` lists {counted(more, 'more assumption')}.")
        title = f"{capital(self.entry)} on {self.run.host}: {subject}"
        caption = Caption(title, f"{description} {self.ending}", legend, [*notes, f"Assumed: {' '.join(assumed)}"])
        return self.framing.around(caption, (Span(event.span.start, event.span.start) for event in self.run.trace))


def scene_of(snippet: Snippet, entry: Entry, run: Run) -> Scene:
    """`run` must have its whole trace."""
    host, *others = assumptions(snippet, entry, run.trace, names_options=False)
    schedule = f"schedule {run.schedule}" if run.schedule else "the default schedule"
    times = f"Times are modeled, on {counted(snippet.cores, 'core')} and {schedule}."
    return Scene(run, entry.name, [host, times, *others])
