import json
import shlex
import sys

import click
import pytest

from movenext.cli import cli
from movenext.commands import common

COMMANDS = cli.list_commands(click.Context(cli))


@pytest.mark.parametrize(
    ("literal", "printed"),
    [("no newline", b"no newline"), (r"a\r\nb\r", b"a\r\nb\r"), (r"\u001b[31m\u202e", rb"\u001b[31m\u202e"), ("", b"")],
)
def test_run_prints_what_the_program_did_and_escapes_stay_text(movenext, literal, printed):
    result = movenext("run", source=f'Console.Write("{literal}");')
    assert result.stdout_bytes == printed
    assert result.stderr.startswith("Completed on console")


@pytest.mark.parametrize(
    ("command", "example", "status"),
    [
        ("run", "ui-deadlock", 1),
        ("run", "ui-deadlock-fixed", 0),
        ("explain", "ui-deadlock", 1),
        ("explain", "task-run-for-io", 1),
        ("explain", "ui-deadlock-fixed", 0),
    ],
)
def test_only_check_turns_a_fault_into_an_exit_status(movenext, command, example, status):
    assert movenext(command, f"example:{example}").exit_code == 0
    assert movenext(command, f"example:{example}", "--check").exit_code == status


@pytest.mark.parametrize("command", [["run"], ["explain"], ["explore", "--seconds", "0.1"]])
def test_a_run_that_ends_at_a_limit_fails_the_check(movenext, command):
    source = "var done = false; while (!done) await Task.Yield();"
    assert movenext(*command, "--limit", "steps=2000", source=source).exit_code == 0
    assert movenext(*command, "--limit", "steps=2000", "--check", source=source).exit_code == 1


def test_json_of_a_run_holds_its_assumptions(movenext):
    reply = json.loads(movenext("run", "example:ui-deadlock", "--json").stdout)
    assert reply["outcome"] == "deadlock"
    assert "repository.ReadAsync is I/O that takes 100 ms." in reply["assumptions"]


def test_a_guessed_code_page_is_disclosed_and_can_be_named(movenext):
    guessed = movenext("run", source='Console.Write("Не удалось загрузить данные");'.encode("cp1251"))
    assert guessed.stdout == "Не удалось загрузить данные"
    assert "was read as cp1251 (--encoding changes that)" in guessed.stderr
    named = movenext("run", "--encoding", "cp1250", source='Console.Write("błąd");'.encode("cp1250"))
    assert named.stdout == "błąd"
    assert "Assumed" not in named.stderr


@pytest.mark.parametrize(
    ("is_terminal", "no_color", "is_coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_is_only_for_a_terminal_that_wants_it(capsys, monkeypatch, is_terminal, no_color, is_coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    common.show(click.style("text", fg="red"))
    assert ("\x1b" in capsys.readouterr().out) == common.uses_colour() == is_coloured


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_whose_options_exist(movenext, name):
    example = movenext(name, "--help").stdout.partition("Example:")[2].strip().splitlines()[0]
    program, command, *arguments = shlex.split(example)
    assert (program, command) == ("movenext", name)
    context = click.Context(cli)
    cli.get_command(context, name).make_parser(context).parse_args(arguments)


def test_version(movenext):
    assert movenext("--version").stdout.startswith("movenext, version 0.")


def test_completion_offers_commands_and_examples():
    from click.shell_completion import ShellComplete

    def offered(*words):
        return [each.value for each in ShellComplete(cli, {}, "movenext", "").get_completions([*words[:-1]], words[-1])]

    assert offered("expl") == ["explain", "explore"]
    assert offered("run", "example:ui-d") == ["example:ui-deadlock", "example:ui-deadlock-fixed"]
