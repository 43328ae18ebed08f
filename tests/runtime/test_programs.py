"""Programs about tasks and contexts, each beside what it did on .NET 10."""

import json
from pathlib import Path

import pytest

import movenext

SHOW = Path(__file__).with_name("show.cs").read_text("utf-8")


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("programs").glob("*.cs")), ids=lambda path: path.stem)
def test_it_behaves_as_on_dotnet(path):
    recorded = json.loads(path.with_suffix(".json").read_text("utf-8"))
    source = path.read_text("utf-8")
    run = movenext.run(source + SHOW * ("using static Show;" in source), host=recorded["host"])
    assert run.stdout.splitlines() == recorded["stdout"].splitlines()
    assert (run.outcome, run.exception) == (recorded["outcome"].replace("hang", "deadlock"), recorded.get("exception"))
