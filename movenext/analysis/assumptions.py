"""Everything that was guessed in order to run a snippet."""

from collections.abc import Iterable, Sequence

from movenext.analysis.wording import listed
from movenext.library.standins.assumptions import sentences, unmatched
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.trace.events import Event


def assumptions(snippet: Snippet, entry: Entry | Sequence[Entry], trace: Iterable[Event]) -> list[str]:
    """The host, where the run or runs start, the stand-ins that `trace` used, and what was tidied."""
    told = [f"The host is {snippet.host}, because {snippet.host_reason} (--host changes that)."]
    names_by_reason: dict[str, list[str]] = {}
    for each in [entry] if isinstance(entry, Entry) else entry:
        names_by_reason.setdefault(each.reason, []).append(each.name)
    for reason, names in names_by_reason.items():
        start = f"The run starts at {names[0]}" if len(names) == 1 else f"A run starts at each of {listed(names)}"
        told.append(f"{start}, because {reason} (--entry changes that).")
    tidied = (f"Line {note.line}: {note.message.rstrip('.')}." for note in snippet.unit.paste.notes)
    events = list(trace)
    return [*told, *sentences(events), *unmatched(snippet.options.assume, events), *tidied]
