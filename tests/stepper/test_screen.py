import asyncio

import pytest

from movenext import examples
from movenext.pipeline import Snippet
from movenext.views.stepper import Stepper
from movenext.views.stepper.screen import StepperApp

SMALL, LARGE = (80, 24), (150, 44)
DEADLOCK = examples.example("ui-deadlock").source


def screens(*presses, source=DEADLOCK, size=SMALL):
    """The text on the screen after each group of keys."""

    async def drive():
        app = StepperApp(Stepper(Snippet(source)))
        seen = []
        async with app.run_test(size=size) as pilot:
            for keys in presses:
                await pilot.press(*keys.split())
                await pilot.pause()
                seen.append("\n".join(strip.text for strip in app.screen._compositor.render_strips()))
        return seen

    return asyncio.run(drive())


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_a_step_shows_both_lit_lines_every_panel_and_the_keys(size):
    [screen] = screens("s e e", size=size)
    assert "▶10 " in screen
    assert "▶46 " in screen
    for words in ("1 threads", "2 queues", "3 timers", "4 machines", "5 tasks", "6 output", "state = -1", "q quit"):
        assert words in screen
    assert "repository.ReadAsync due at 100 ms" in screen


def test_moves_forward_and_back():
    start, moved, back, statement, end, switch, home = screens("", "right right", "left left", "s", "end", "T", "home")
    assert "Step 1 of" in start
    assert "Step 3 of" in moved
    assert back.splitlines()[0] == home.splitlines()[0] == start.splitlines()[0]
    assert "is about to run: var result = LoadDataAsync().Result;" in statement
    assert "Deadlock: the UI thread is blocked in .Result." in end
    assert "Pool thread 2 takes" in switch


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_cycle_is_drawn_and_another_host_has_none(size):
    deadlock, console = screens("end", "H", size=size)
    assert "╭─▶ the UI thread is blocked in .Result (line 4)" in deadlock
    assert "│   └▶ the UI context runs its queue only on the UI thread" in deadlock
    assert "Host: console" in console
    assert "The run is complete." in console
    assert "╭─▶" not in console


def test_running_to_a_line_and_to_a_finding():
    refused, arrived, finding = screens("enter", "pagedown up enter", "f")
    assert "No statement that starts on line 1 runs." in refused
    assert "▶10 " in arrived
    assert "Finding context-deadlock" in finding


def test_a_panel_opens_in_full_and_help_tells_what_is_assumed():
    opened, closed, help = screens("end 4", "4", "question_mark")
    assert "pendingAwaiter = awaiter of repository.ReadAsync" in opened
    assert "The cycle" in closed
    assert "repository.ReadAsync is I/O that takes 100 ms." in help


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_markup_and_escapes_stay_text(size):
    source = '// [/x] \x1b[2J\nstring s = "[red]a[/]\\u001b[2J";\nawait Task.Yield();\nthrow new Exception(Echo(s));\n'
    source += "static string Echo(string s) { Console.WriteLine(s); return s; }"
    start, end = screens("", "end", source=source, size=size)
    assert "// [/x] \\u001b[2J" in start
    assert end.count("[red]a[/]\\u001b[2J") >= 2
    assert "\x1b" not in start + end


def test_a_tiny_screen_still_steps():
    [screen] = screens("end 1 left 0 down", size=(30, 8))
    assert "Step 33 of 34" in screen
