"""The wording of a schedule search, which the terminal and the page share."""

from movenext.analysis.search.exploration import MOST_RESULTS, Exploration, Result, Shortfall
from movenext.analysis.wording import counted, type_name

_RESULTS_SHOWN = 12
_ORDER = ("deadlock", "exception", "limit", "completed")
_SHORTFALLS: dict[Shortfall, str] = {
    "time": "the time ran out (--seconds gives it more)",
    "interrupted": "it was interrupted",
    "long-runs": "some runs were too long to follow, as with a spin-wait, a periodic timer or a long loop",
    "many-results": f"it keeps only {MOST_RESULTS} results with each outcome",
}


def worst_results(exploration: Exploration) -> list[Result]:
    """The results to show, with the faults first."""
    return sorted(exploration.results, key=lambda result: _ORDER.index(result.outcome))[:_RESULTS_SHOWN]


def verdict(exploration: Exploration) -> str:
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


def extent(exploration: Exploration) -> str:
    tried = counted(exploration.schedules, "schedule")
    if exploration.shortfall:
        return f"Not exhaustive: {_SHORTFALLS[exploration.shortfall]}. Results may exist beyond the {tried} tried."
    return f"Exhaustive: after {tried}, those left only reorder steps that share nothing."


def headline(result: Result, exploration: Exploration) -> str:
    ending = {
        "completed": "Completes",
        "deadlock": "Deadlocks",
        "exception": f"Throws {type_name(result.exception or '')}",
        "limit": "Reaches a limit",
    }[result.outcome]
    return f"{ending}, from {result.entry.name}" if len(exploration.snippet.entries) > 1 else ending
