"""What the page shows of a pasted stack trace."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from movenext.analysis.report import Step
from movenext.source.diagnostics import SourceError
from movenext.source.limits import Limits
from movenext.stacks import stack
from movenext.stacks.frames import Folded, Frame, Stack
from movenext.views.stacks import left_out, line_of, name_of, state_of


class ReadTrace(Struct, frozen=True):
    rows: list[Step]
    remarks: list[str]


def read_trace(trace: str, source: str, limits: Limits) -> ReadTrace:
    """Reads a stack trace. If the source does not compile, only the line numbers are lost."""
    read, remarks = stack(trace, limits=limits), []
    try:
        read = _with_source(trace, source, limits) if source.strip() else read
    except SourceError as error:
        remarks.append(f"The frames have no lines, because of the source: {error.diagnostics[0].message}")
    rows = [_row(row) for row in read.rows if not isinstance(row, Folded)]
    return ReadTrace(rows, [left_out(read), *remarks])


def _with_source(trace: str, source: str, limits: Limits) -> Stack:
    with TemporaryDirectory() as folder:
        path = Path(folder, "Source.cs")
        path.write_text(source, "utf-8")
        return stack(trace, [path], limits)


def _row(row: Frame | str) -> Step:
    if isinstance(row, str):
        return Step(0, row)
    mismatch = row.mismatch and f"does not match the source: {row.mismatch}"
    return Step(line_of(row) or 0, ", ".join(filter(None, [name_of(row), state_of(row), mismatch])))
