"""Each program in `programs/` prints the `.txt` beside it, which is what .NET 10 printed."""

from pathlib import Path

import pytest

import movenext

TESTS = Path(__file__).parent.parent
PROGRAMS = sorted([*TESTS.glob("interpreter/programs/*.cs"), *TESTS.glob("library/threading/programs/*.cs")])


@pytest.mark.parametrize("debug", [False, True], ids=["release", "debug"])
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_prints_what_dotnet_prints(program, debug):
    run = movenext.run(program.read_text(encoding="utf-8"), host="console", debug=debug)
    assert run.stdout == program.with_suffix(".txt").read_text(encoding="utf-8")
    assert run.outcome == ("exception" if program.stem == "unhandled" else "completed")
