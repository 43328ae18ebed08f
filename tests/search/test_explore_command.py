import json
import re

import pytest
from click.testing import CliRunner

from movenext.cli import cli

THROWS_SOMETIMES = """
Action changed = () => { };
Task leave = Task.Run(() => { changed = null; });
if (changed != null) changed();
await leave;
"""


def invoke(*arguments, source=THROWS_SOMETIMES):
    return CliRunner().invoke(cli, arguments, input=source)


def test_the_verdict_comes_first_and_the_model_is_named():
    result = invoke("explore", "--check")
    assert result.stdout.startswith("2 distinct results on console. It can throw.\n\n 1. Throws NullReferenceException")
    assert "Exhaustive" in result.stdout and "sequential consistency" in result.stdout
    assert result.exit_code == 1


def test_a_partial_search_calls_nothing_safe():
    source = "int n = 0; void Add() { for (int i = 0; i < 99; i++) n++; } Task.WaitAll(Task.Run(Add), Task.Run(Add));"
    shown = " ".join(invoke("explore", "--seconds", "0.1", source=source).stdout.split())
    assert "is not ruled out" in shown and "Not exhaustive" in shown and "No schedule" not in shown


@pytest.mark.parametrize(
    "command", [("run",), ("run", "--trace"), ("explain",), ("diagram", "--kind", "sequence", "--format", "mermaid")]
)
def test_a_printed_schedule_replays_and_is_refused_elsewhere(command):
    schedule = re.search(r"--schedule (\S+)", invoke("explore").stdout)[1]
    assert "NullReferenceException" in invoke(*command, "--schedule", schedule).output
    refused = invoke(*command, "--schedule", schedule, source=THROWS_SOMETIMES + "int x = 1;")
    assert refused.exit_code == 2 and "does not fit" in refused.output


def test_json():
    found = json.loads(invoke("explore", "--json").stdout)
    assert found["exhaustive"] and [bool(result["story"]) for result in found["results"]] == [False, True]
