"""Everything that was guessed in order to run a snippet."""

from collections.abc import Iterable, Sequence

from movenext.analysis.wording import listed
from movenext.library.standins.assumptions import sentences, unmatched
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.trace.events import Event, Unmodeled


def assumptions(
    snippet: Snippet, entry: Entry | Sequence[Entry], trace: Iterable[Event], names_options: bool = True
) -> list[str]:
    """The host, where the run or runs start, the stand-ins that `trace` used, and what was tidied.

    A picture is read away from the command line, so it has no use for `names_options`.
    """

    def choice(told: str, reason: str, option: str) -> str:
        return f"{told}, because {reason}{f' ({option} changes that)' * names_options}."

    told = [choice(f"The host is {snippet.host}", snippet.host_reason, "--host")]
    names_by_reason: dict[str, list[str]] = {}
    for each in [entry] if isinstance(entry, Entry) else entry:
        if (names_options or not each.is_main) and not snippet.entry_points.has_no_code:
            names_by_reason.setdefault(each.reason, []).append(each.name)
    for reason, names in names_by_reason.items():
        start = f"The run starts at {names[0]}" if len(names) == 1 else f"A run starts at each of {listed(names)}"
        told.append(choice(start, reason, "--entry"))
    events = list(trace)
    return [*told, *sentences(events), *notes(snippet, events)]


def notes(snippet: Snippet, trace: Iterable[Event]) -> list[str]:
    """Sentences on what was passed over, assumed in vain, or tidied."""
    events = list(trace)
    gaps = dict.fromkeys(event.what for event in events if isinstance(event, Unmodeled))
    told = [f"Not modeled, and passed over: {what}." for what in gaps]
    mistakes = (each.located_in(snippet.source) for each in snippet.bound.mistakes)
    told += [f"Line {each.line}: {each.message}, so that member was not run." for each in mistakes]
    return [*told, *unmatched(snippet.options.assume, snippet.source, events), *tidied(snippet)]


def tidied(snippet: Snippet) -> list[str]:
    return [f"Line {note.line}: {note.message.rstrip('.')}." for note in snippet.unit.paste.notes]
