"""An explanation as text: the verdict, why, the timeline, the findings and their fixes, other hosts, assumptions."""

import shlex
from collections.abc import Iterable, Iterator

import click

from movenext.analysis.guesses import on_condition
from movenext.analysis.report import Explanation, Finding, Fix, Guess, Step
from movenext.analysis.wording import counted, uncapital
from movenext.views.answers import why_passed_over
from movenext.views.terminal.text import safe, wrapped
from movenext.views.terminal.timeline import render_timeline

_INDENT = "  "
_COLUMN = 14
_OUTPUT_SHOWN = 6
_DIFF_SHOWN = 24
_PASSED_OVER_SHOWN = 3
_DIFF_COLOURS = {"-": "red", "+": "green"}
_OUTCOMES = {
    "completed": ("completes", "green"),
    "deadlock": ("hangs", "red"),
    "exception": ("throws", "red"),
    "limit": ("runs on", "yellow"),
}


def render_explanation(explanation: Explanation, is_verbose: bool = False) -> str:
    verdict = explanation.verdict
    is_bad = explanation.answer == "fault" and explanation.shown.outcome in ("deadlock", "exception")
    colour = "green" if explanation.answer == "clear" else "red" if is_bad else "yellow"
    causes = [finding for finding in explanation.findings if finding.cause is None]
    host = explanation.assumptions[0]
    sections = [
        [click.style(wrapped(verdict.headline), fg=colour, bold=True), click.style(wrapped(host), dim=True)],
        [*_steps(verdict.steps), *(wrapped(text, _INDENT) for text in verdict.depends)],
        [_INDENT + line for line in render_timeline(explanation.shown)],
        _output(explanation.shown.stdout + explanation.shown.stderr),
        *(_finding(explanation, finding) for finding in causes),
        [*_passed_over(explanation, is_verbose)],
        [*_hosts(explanation), *_entries(explanation)],
        [*_guesses(explanation, is_verbose)],
        [*_assumed(explanation, is_verbose)],
    ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _passed_over(explanation: Explanation, is_verbose: bool) -> Iterator[str]:
    every = explanation.passed_over
    shown = every if is_verbose else every[:_PASSED_OVER_SHOWN]
    if every:
        yield click.style("Passed over", bold=True) + ": seen in some run, and may be harmless (--strict reports these)"
    yield from _steps(Step(each.line, why_passed_over(each), each.file) for each in shown)
    if len(shown) < len(every):
        yield f"{_INDENT}--verbose lists {len(every) - len(shown):,} more."


def _guesses(explanation: Explanation, is_verbose: bool) -> Iterator[str]:
    guesses = [each for each in explanation.guesses if each.is_needed or is_verbose]
    if guesses:
        yield click.style("Guessed", bold=True)
    yield from _steps(Step(each.line, f"{each.text} ({_options(each)})", each.file) for each in guesses)


def _options(guess: Guess) -> str:
    if guess.entry:
        return f"--entry {shlex.quote(guess.entry)}"
    return f"--assume {shlex.quote(guess.assume)}" + f", or ={guess.turn.rpartition('=')[2]}" * bool(guess.turn)


def _assumed(explanation: Explanation, is_verbose: bool) -> Iterator[str]:
    told = explanation.assumptions[1:] if is_verbose else explanation.notes
    if told:
        yield click.style("Assumed", bold=True)
    yield from (wrapped(text, f"{_INDENT}- ") for text in told)
    coverage = explanation.coverage
    left_out = len(explanation.assumptions) - 1 - len(told) + sum(not each.is_needed for each in explanation.guesses)
    ran = f"Ran {coverage.reached} of {coverage.total} awaits and waits. " * (
        explanation.answer != "clear" and coverage.total > 0
    )
    more = f"--verbose lists {counted(left_out, 'more assumption')}." * bool(left_out and not is_verbose)
    if ran or more:
        yield click.style(wrapped(f"{ran}{more}".strip()), dim=True)


def _steps(steps: Iterable[Step]) -> Iterator[str]:
    steps = list(steps)
    width = max((len(_place(step)) for step in steps if step.line), default=-2) + 2
    for step in steps:
        label = f"{_INDENT}{_place(step) if step.line else '':{width}}"
        yield click.style(label, fg="cyan") + wrapped(step.text, label)[len(label) :]


def _place(step: Step) -> str:
    return f"{safe(step.file.rpartition('/')[2])}:{step.line}" if step.file else f"line {step.line}"


def _output(stdout: str) -> list[str]:
    lines = safe(stdout).splitlines()
    if len(lines) > _OUTPUT_SHOWN:
        lines[_OUTPUT_SHOWN - 1 :] = [f"... and {counted(len(lines) - _OUTPUT_SHOWN + 1, 'more line')}"]
    return [f"{_INDENT}{'' if index else 'printed':9}{line[:200]}" for index, line in enumerate(lines)]


def _finding(explanation: Explanation, finding: Finding) -> Iterator[str]:
    """The lines of a finding, without what the verdict has already said."""
    is_told = finding.steps == explanation.verdict.steps
    head = f"{finding.id}, {f'{safe(finding.file)}:' if finding.file else 'line '}{finding.line}"
    yield click.style(head, bold=True) + (
        "" if is_told else wrapped(on_condition(finding.message, finding.guesses), f"{head}: ", _INDENT)[len(head) :]
    )
    if not is_told:
        yield from _steps(finding.steps)
    for effect in explanation.findings[explanation.findings.index(finding) + 1 :]:
        if effect.cause is None:
            break
        if effect.steps == explanation.verdict.steps:
            yield wrapped(f"That leads to the {effect.id} above.", _INDENT)
        elif effect.id == finding.id:
            place = _place(Step(effect.line, "", effect.file))
            yield wrapped(f"The same {'at' if effect.file else 'on'} {place}, with the same fix.", _INDENT)
        else:
            yield wrapped(f"From the same mistake, {effect.id}: {uncapital(effect.message)}", _INDENT)
    for index, fix in enumerate(finding.fixes):
        yield from _fix(fix, "Or" if index else "Fix")
    if finding.advice:
        yield wrapped(f"To fix it (not run): {finding.advice}", _INDENT)


def _fix(fix: Fix, word: str) -> Iterator[str]:
    yield wrapped(f"{word} ({fix.result}): {fix.title}.", _INDENT)
    if fix.diff.startswith("--- "):
        # Whole and at the margin, so that it can be copied to `git apply`.
        yield from (click.style(line, fg=_DIFF_COLOURS.get(line[0])) for line in safe(fix.diff).split("\n")[:-1])
    else:
        yield from _changes(fix)
    if fix.caveat:
        yield wrapped(fix.caveat, _INDENT * 2)


def _changes(fix: Fix) -> list[str]:
    lines = [
        click.style(safe(f"{number or '':>6} {mark} {text}").rstrip(), fg=_DIFF_COLOURS.get(mark))
        for number, mark, text in fix.changes
    ]
    if len(lines) > _DIFF_SHOWN:
        lines[_DIFF_SHOWN:] = [f"{_INDENT * 2}... (--json has the whole fixed source)"]
    return lines


def _hosts(explanation: Explanation) -> Iterator[str]:
    names, outcomes = f"{'On host':9}", f"{'':9}"
    for host, outcome in explanation.hosts.items():
        word, colour = _OUTCOMES[outcome]
        is_chosen = host == explanation.run.host
        name = f"[{host}]" if is_chosen else host
        names += click.style(name, bold=is_chosen) + " " * (_COLUMN - len(name))
        outcomes += click.style(word, fg=colour) + " " * (_COLUMN - len(word))
    yield from (names.rstrip(), outcomes.rstrip())


def _entries(explanation: Explanation) -> Iterator[str]:
    if len(explanation.entries) > 1:
        yield wrapped(
            "; ".join(f"{each.name} {_OUTCOMES[each.outcome][0]}" for each in explanation.entries), f"{'Entries':9}"
        )
