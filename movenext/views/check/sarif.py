"""SARIF 2.1.0, which code scanning reads."""

from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from movenext.analysis.check.report import Report
from movenext.analysis.findings import description_of
from movenext.views.check.lines import CommandFor, statement


def sarif(report: Report, command_for: CommandFor) -> dict[str, Any]:
    ids = sorted({finding.id for finding in report.findings})
    results = [
        {
            "ruleId": each.id,
            "ruleIndex": ids.index(each.id),
            "level": "warning" if each.guesses else "error",
            "message": _message(f"{statement(each)} See: {command_for(each)}"),
            "locations": [_location(each.file, each.line, each.column)],
        }
        for each in report.findings
    ]
    notifications = [
        {
            "level": "warning",
            "message": _message(each.message),
            "locations": [_location(each.file, each.line, each.column)],
        }
        for each in report.problems
        if each.file
    ]
    rules = [{"id": id, "shortDescription": {"text": description_of(id)}} for id in ids]
    run = {
        "tool": {"driver": {"name": "movenext", "version": version("movenext"), "rules": rules}},
        "invocations": [{"executionSuccessful": not report.unread_files, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {"coverage": {"reached": report.coverage.reached, "total": report.coverage.total}},
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _message(text: str) -> dict[str, str]:
    """The text of a message, escaped, since SARIF reads square brackets as a link."""
    return {"text": text.replace("[", r"\[").replace("]", r"\]")}


def _location(file: str, line: int, column: int) -> dict[str, Any]:
    uri = Path(file).as_uri() if Path(file).is_absolute() else quote(file, errors="surrogateescape")
    return {
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line, "startColumn": column}}
    }
