import json
import random

import pytest

DEADLOCK = "example:ui-deadlock"
NOT_MODELED = 'Console.Write("so far");\nunsafe { int x = 1; int* p = &x; }'


@pytest.mark.parametrize("command", ["explain", "lower", "run", "step", "diagram", "explore", "load"])
@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("await Task.Yield();\nint x = ;", "<stdin>:2:9: expected an expression after '=', but found ';'"),
        ("await Task.Dealy(1);", "<stdin>:1:12: CS0117: Task has no member named Dealy; did you mean Delay?"),
        ("", "<stdin>:1:1: the input is empty"),
        (random.Random(0).randbytes(5000), "<stdin>:1:1: this is binary data"),
        (f"var x = {'9' * 100_000};", "<stdin>:1:9: this number is too large"),
    ],
    ids=["syntax", "misspelled", "empty", "binary", "digits"],
)
def test_bad_source_gets_its_place_and_cause(movenext, command, source, error):
    result = movenext(command, source=source)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(error)


def test_the_line_is_shown_with_a_caret(movenext):
    assert movenext("run", source="int x = ;").stderr.splitlines()[1:] == ["    int x = ;", "            ^"]


def test_a_missing_file_and_a_folder(movenext, tmp_path):
    assert "missing.cs:1:1: cannot read this file: No such file" in movenext("run", str(tmp_path / "missing.cs")).stderr
    assert "it is a folder" in movenext("lower", str(tmp_path)).stderr
    assert "there is no C# file in" in movenext("run", str(tmp_path)).stderr


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["run", "--entry", "LoadData"], "no entry point named 'LoadData'; try 'LoadDataAsync'"),
        (["lower", "--method", "Nope"], "no method with a state machine is named Nope"),
        (["run", "--assume", "nonsense"], "cannot read the assumption 'nonsense'"),
        (["run", "--schedule", "!"], "'!' is not a schedule"),
        (["run", "--limit", "step=1"], "NAME is one of source-size, nesting, steps"),
        (["run", "--limit", "steps=0"], "the steps limit must be a whole number from 1"),
        (["run", "--limit", "nesting=99999999999"], "from 1 to 10,000"),
        (["run", "--host", "wpf"], "'wpf' is not one of"),
    ],
)
def test_a_bad_option_is_named_and_no_line_is_blamed(movenext, arguments, error):
    result = movenext(*arguments, DEADLOCK)
    assert result.exit_code == 2
    assert error in result.stderr
    assert "^" not in result.stderr
    assert error in json.loads(movenext(*arguments, DEADLOCK, "--json").stdout)["diagnostics"][0]["message"]


@pytest.mark.parametrize("command", ["run", "explain"])
def test_an_assumption_that_matches_nothing_is_pointed_out(movenext, command):
    assert "about repo.Read changed nothing" in movenext(command, DEADLOCK, "--assume", "repo.Read=5ms").output
    assert "changed nothing" not in movenext(command, DEADLOCK, "--assume", "ReadAsync=5ms").output


def test_code_that_is_not_modeled_keeps_the_output_so_far(movenext):
    result = movenext("run", source=NOT_MODELED)
    assert (result.exit_code, result.stdout) == (2, "so far")
    assert "this is valid C#, but movenext cannot run it" in result.stderr


def test_json_gives_the_error_as_json_too(movenext):
    result = movenext("run", "--json", source=NOT_MODELED)
    reply = json.loads(result.stdout)
    assert (reply["file"], reply["diagnostics"][0]["line"], reply["diagnostics"][0]["cause"]) == (
        "<stdin>",
        2,
        "not-modeled",
    )
    assert result.stderr.startswith("<stdin>:2:")


@pytest.mark.parametrize(
    ("error", "status", "told"),
    [
        (
            ValueError("a\nb"),
            2,
            "movenext: movenext failed on this input, which is a fault in movenext (ValueError: a b)\n",
        ),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_an_unexpected_exception_is_at_most_one_line(movenext, monkeypatch, error, status, told):
    def fail(_run):
        raise error

    monkeypatch.setattr("movenext.views.terminal.run.render_ending", fail)
    result = movenext("run", DEADLOCK)
    assert (result.exit_code, result.stderr) == (status, told)
