"""Programs about tasks and contexts, each beside what it did on .NET 10."""

import json
from pathlib import Path

import pytest

import movenext


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("programs").glob("*.cs")), ids=lambda path: path.stem)
def test_it_behaves_as_on_dotnet(path):
    recorded = json.loads(path.with_suffix(".json").read_text("utf-8"))
    run = movenext.run(path.read_text("utf-8"), host=recorded["host"])
    assert run.stdout.splitlines() == recorded["stdout"].splitlines()
    assert (run.outcome, run.exception) == (recorded["outcome"].replace("hang", "deadlock"), recorded.get("exception"))
