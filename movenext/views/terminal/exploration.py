"""What a schedule search found: the verdict first, then each result with what had to happen for it."""

from collections.abc import Iterator

from click import style

from movenext.analysis.search.exploration import Exploration, Result
from movenext.analysis.wording import counted
from movenext.views.exploration import extent, headline, verdict, worst_results
from movenext.views.terminal.text import safe, wrapped

_LINES_SHOWN = 8
_LONGEST_LINE = 200


def render_exploration(exploration: Exploration) -> str:
    results = worst_results(exploration)
    lines = [style(wrapped(verdict(exploration)), bold=True)]
    for number, result in enumerate(results, 1):
        lines += ["", *_result(number, result, exploration)]
    if more := len(exploration.results) - len(results):
        lines += ["", f"And {more:,} more, which --json lists."]
    lines += ["", wrapped(extent(exploration)), wrapped(f"{exploration.model}.", "Model: ")]
    lines += [wrapped(assumption, "Assumed: ") for assumption in exploration.assumptions]
    return "\n".join(lines)


def _result(number: int, result: Result, exploration: Exploration) -> Iterator[str]:
    ending = result.record.ending
    colour = "green" if result.outcome == "completed" else "red"
    yield style(safe(f"{number:>2}. {headline(result, exploration)}"), fg=colour, bold=True)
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
