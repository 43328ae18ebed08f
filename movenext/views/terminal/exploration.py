"""What a schedule search found: the verdict first, then each result with what had to happen for it."""

from collections.abc import Iterator

from click import style

from movenext.analysis.search import Exploration, Result
from movenext.analysis.search.exploration import MOST_RESULTS, Shortfall
from movenext.analysis.wording import counted, type_name
from movenext.views.terminal.text import safe, wrapped

_RESULTS_SHOWN = 12
_LINES_SHOWN = 8
_LONGEST_LINE = 200
_ORDER = ("deadlock", "exception", "limit", "completed")
_SHORTFALLS: dict[Shortfall, str] = {
    "time": "the time ran out (--seconds gives it more)",
    "interrupted": "it was interrupted",
    "long-runs": "some runs were too long to follow, as with a spin-wait, a periodic timer or a long loop",
    "many-results": f"it keeps only {MOST_RESULTS} results with each outcome",
}


def render_exploration(exploration: Exploration) -> str:
    results = sorted(exploration.results, key=lambda result: _ORDER.index(result.outcome))
    names_entries = len(exploration.snippet.entries) > 1
    lines = [style(wrapped(_verdict(exploration)), bold=True)]
    for number, result in enumerate(results[:_RESULTS_SHOWN], 1):
        lines += ["", *_result(number, result, names_entries)]
    if results[_RESULTS_SHOWN:]:
        lines += ["", f"And {len(results) - _RESULTS_SHOWN:,} more, which --json lists."]
    lines += ["", wrapped(_extent(exploration)), wrapped(f"{exploration.model}.", "Model: ")]
    lines += [wrapped(assumption, "Assumed: ") for assumption in exploration.assumptions]
    return "\n".join(lines)


def _verdict(exploration: Exploration) -> str:
    results = exploration.results
    found = f"{'' if exploration.exhaustive else 'At least '}{counted(len(results), 'distinct result')}"
    outcomes = {result.outcome for result in results}
    faults = [verb for outcome, verb in (("deadlock", "deadlock"), ("exception", "throw")) if outcome in outcomes]
    if faults:
        verdict = f"It can {' or '.join(faults)}."
    elif exploration.exhaustive:
        verdict = "No schedule deadlocks or throws."
    else:
        verdict = "The search was not exhaustive, so a deadlock or an exception is not ruled out."
    return f"{found} on {exploration.host}. {verdict}"


def _extent(exploration: Exploration) -> str:
    tried = counted(exploration.schedules, "schedule")
    if exploration.shortfall:
        return f"Not exhaustive: {_SHORTFALLS[exploration.shortfall]}. Results may exist beyond the {tried} tried."
    return f"Exhaustive: after {tried}, those left only reorder steps that share nothing."


def _result(number: int, result: Result, names_entry: bool) -> Iterator[str]:
    ending = result.record.ending
    headline = {
        "completed": "Completes",
        "deadlock": "Deadlocks",
        "exception": f"Throws {type_name(result.exception or '')}",
        "limit": "Reaches a limit",
    }[result.outcome]
    entry = f", from {result.entry.name}" if names_entry else ""
    colour = "green" if result.outcome == "completed" else "red"
    yield style(safe(f"{number:>2}. {headline}{entry}"), fg=colour, bold=True)
    if ending.message:
        yield wrapped(ending.message, f"    line {ending.line}: " if ending.line else "    ")
    printed = result.stdout.splitlines() + result.stderr.splitlines()
    for line in printed[:_LINES_SHOWN]:
        yield f"    > {safe(line[:_LONGEST_LINE])}{'...' * (len(line) > _LONGEST_LINE)}"
    if printed[_LINES_SHOWN:]:
        yield f"    and {counted(len(printed) - _LINES_SHOWN, 'more line')}"
    for sentence in result.story:
        yield wrapped(sentence, "    - ")
    replay = f"Replay it with --schedule {result.schedule}" if result.schedule else "This is the default schedule."
    yield style(f"    {replay}", dim=True)
