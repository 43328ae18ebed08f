import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from movenext.cli import cli


def step(*commands, file="example:ui-deadlock"):
    result = CliRunner().invoke(cli, ["step", file], input="\n".join(commands) + "\n")
    assert result.exit_code == 0, result.output
    return result.output


def steps_in(output):
    return [int(line.split()[1]) for line in output.splitlines() if line.startswith("Step ")]


def test_it_opens_with_the_answer_and_what_it_assumed():
    headline, coverage, host, *_ = step("quit").splitlines()
    assert (headline[:10], coverage, host[:15]) == ("Deadlocks:", "Ran 2 of 2 awaits and waits.", "The host is ui,")


def test_it_steps_through_the_run_that_shows_a_possible_fault(tmp_path):
    (tmp_path / "Cache.cs").write_text(
        """void Show_Click(object sender, EventArgs e)
        {
            if (!_cache.IsFresh) LoadAsync().Wait();
        }
        async Task LoadAsync() => await Task.Delay(1);"""
    )
    output = step(*["next event"] * 8, "continue", file=str(tmp_path / "Cache.cs"))
    assert output.startswith("Deadlocks if `_cache.IsFresh` is false")
    assert "It is guessed on line 3 that `_cache.IsFresh` is false (--assume 3:" in output
    assert "ms. It is guessed that `_cache.IsFresh` is false." in output
    assert "Deadlock: the UI thread is blocked in .Wait()" in output


def test_next_and_back_and_an_empty_line():
    assert steps_in(step("next", "", "n 3", "back", "start", "quit", "next")) == [1, 2, 3, 6, 5, 1]


def test_moves_by_statement_event_and_switch():
    assert step("next statement").splitlines()[-2].endswith("about to run: var result = LoadDataAsync().Result;")
    assert "LoadDataAsync starts on its caller's thread" in step("next statement", "next event")
    assert "Pool thread 2 takes the completion of repository.ReadAsync" in step("continue", "back switch")


def test_continue_tells_the_cycle_and_the_state_can_be_asked_for():
    output = step("continue", "threads", "tasks", "queues", "timers", "next")
    assert "Deadlock: the UI thread is blocked in .Result." in output
    assert "    the UI context runs its queue only on the UI thread\n" in output
    assert (
        "the UI thread: blocked in .Result, waiting for the task of LoadDataAsync\n  LoadButton_Click, line 4" in output
    )
    assert "the task of LoadDataAsync: WaitingForActivation\n  waited on by the UI thread\n" in output
    assert output.endswith("No timers.\nThis is the end of the run.\n")


def test_line_finding_and_host():
    assert ">   10      return await repository.ReadAsync();" in step("line 10", "list")
    assert "Finding context-deadlock" in step("finding")
    assert step("host console", "continue").endswith("The run is complete.\n")


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("jump", "There is no command named `jump`"),
        ("t", "could be threads or timers or tasks"),
        ("next year", "There is no move named `year`"),
        ("next " + "9" * 5000, "too large"),
        ("line", "Give one line number"),
        ("line 5", "No statement that starts on line 5 runs"),
        ("host mars", "there is no host named 'mars'"),
        ("quit now", "takes nothing after it"),
        ("back", "This is the start of the run"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_command_is_refused_and_moves_nowhere(command, reply):
    output = step(command, "where")
    assert reply in output
    assert steps_in(output) == [1, 1]


def test_a_snippet_that_used_up_standard_input_is_told_from_start_to_end():
    output = step('Console.WriteLine("hi");', file="-")
    assert steps_in(output) == list(range(1, len(steps_in(output)) + 1))
    assert 'prints "hi"' in output
    assert output.endswith("The run is complete.\n")


def test_escapes_stay_text(tmp_path):
    path = tmp_path / "escapes.cs"
    path.write_text('Console.WriteLine("\\u001b]0;title\\a"); // \x1b]0;comment\a\n')
    output = step("next statement", "list", "next event", "output", "\x1b]0;typed", file=str(path))
    assert "\x1b" not in output
    assert "\n\\u001b]0;title\\u0007\n" in output


def test_bad_source_is_reported_with_its_line():
    result = CliRunner().invoke(cli, ["step"], input="int x = ;")
    assert result.exit_code == 2
    assert "<stdin>:1:" in result.output


def test_plain_mode_does_not_import_textual():
    command = [sys.executable, "-X", "importtime", "-m", "movenext", "step", "--plain", "example:ui-deadlock"]
    result = subprocess.run(command, input="next\n", capture_output=True, text=True, timeout=60, check=True)
    assert "movenext.views.stepper.plain" in result.stderr
    assert "textual" not in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_commands_come_from_the_terminal_when_the_snippet_is_piped():
    import pty

    keyboard, terminal = pty.openpty()
    # The first terminal that a new session opens becomes the one that controls it.
    script = f"import os; os.open({os.ttyname(terminal)!r}, os.O_RDWR); from movenext.cli import main; main()"
    command = [sys.executable, "-c", script, "step", "--plain"]
    os.write(keyboard, b"continue\nquit\n")
    subprocess.run(
        command, input=b"await Task.Delay(7);", stdout=terminal, start_new_session=True, timeout=60, check=True
    )
    shown = os.read(keyboard, 10_000).decode()
    os.close(keyboard)
    os.close(terminal)
    assert "step> " in shown
    assert "at 7 ms. The run is complete." in shown
    assert "Step 2 " not in shown
