"""One line for each finding: as a compiler writes it, or as MSBuild does, which editors turn into links."""

from collections import Counter
from collections.abc import Callable

from click import style

from movenext.analysis.check.report import Finding, Report
from movenext.analysis.guesses import on_condition
from movenext.analysis.wording import counted
from movenext.views.answers import why_passed_over
from movenext.views.terminal.text import safe

CommandFor = Callable[[Finding], str]
"""Gives the command that explains a finding."""


def statement(finding: Finding) -> str:
    return " ".join(on_condition(finding.message, finding.guesses).split())


def render_text(report: Report, command_for: CommandFor, verbose: bool) -> str:
    lines = []
    for each in report.findings:
        place = style(_line(f"{each.file}:{each.line}:{each.column}:"), bold=True)
        kind = style(f"possible {each.id}:", fg="yellow") if each.guesses else style(f"{each.id}:", fg="red")
        lines.append(f"{place} {kind} {safe(statement(each))} {style(_line(f'[{command_for(each)}]'), dim=True)}")
    if verbose:
        doubted = report.passed_over
        lines += [_line(f"{each.file}:{each.line}: passed over. {why_passed_over(each)}") for each in doubted]
        lines += [
            _line(f"{gap.file}:{gap.line}: not reached, because {gap.reason}") for gap in report.coverage.unreached
        ]
    hint = " (--verbose lists the rest)" if (report.coverage.unreached or report.passed_over) and not verbose else ""
    return "\n".join([*lines, *[""][: len(lines)], f"{_summary(report)}{hint}."])


def render_msbuild(report: Report, command_for: CommandFor) -> str:
    lines = [
        f"{each.file}({each.line},{each.column}): {'warning' if each.guesses else 'error'} {each.id}: "
        f"{statement(each)} See: {command_for(each)}"
        for each in report.findings
    ]
    return "\n".join([*map(_line, lines), f"{_summary(report)}."])


def _summary(report: Report) -> str:
    counts = Counter(bool(finding.guesses) for finding in report.findings)
    found = [counted(counts[False], "fault")] if counts[False] else []
    found += [counted(counts[True], "possible fault")] if counts[True] else []
    ignored = f" ({report.ignored:,} ignored)" if report.ignored else ""
    skipped = f", but {counted(len(report.problems), 'part')} could not be checked" if report.problems else ""
    lines = counted(len(report.passed_over), "line")
    doubted = f"Passed over {lines} that may be harmless (--strict reports them). " * bool(report.passed_over)
    coverage = report.coverage
    return (
        f"{' and '.join(found) or 'No fault was seen'} in {counted(report.files, 'file')}{ignored}{skipped}. {doubted}"
        f"Reached {coverage.reached:,} of {coverage.total:,} awaits and waits"
    )


def _line(text: str) -> str:
    return safe(text).replace("\n", "\\n")
