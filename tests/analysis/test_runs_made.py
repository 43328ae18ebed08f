"""`explain` leaves out runs, and parts of runs, that could show nothing new."""

from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

import movenext
from movenext.analysis.observation import Analysis
from movenext.pipeline import Snippet
from movenext.runtime.chooser import fingerprint
from movenext.runtime.clock import Clock
from movenext.trace import events

POLLING = """void Go_Click(object sender, EventArgs e)
{
    var task = PingAsync();
    while (!task.IsCompleted) { Thread.Sleep(1); }
}
async Task PingAsync() => await Task.Delay(#);
"""


def test_a_run_maps_only_its_own_endpoint_and_still_runs_the_code_between():
    source = """var app = builder.Build();
    app.MapGet("/a", async () => await shop.GetAsync()).WithName("a");
    app.MapGet("/b", async () => await shop.GetAsync());
    app.MapGet(Route(), async () => await shop.GetAsync());
    app.MapGet("/d", async () => await shop.GetAsync());
    string Route() { Console.Write("made"); return "/c"; }
    """
    explanation = movenext.explain(source, entry="/d")
    mapped = {each.line for each in explanation.run.trace if isinstance(each, events.StandInUsed)}
    assert explanation.run.stdout == "made" and 5 in mapped and mapped.isdisjoint({2, 3})
    assert movenext.explain(source).coverage.reached == 4


def test_polling_for_work_that_the_loop_holds_up_is_stopped_early():
    explanation = movenext.explain(POLLING.replace("#", "10"))
    assert [each.id for each in explanation.findings][:1] == ["context-deadlock"]
    assert "200,000" in explanation.run.ending.message


def test_polling_for_work_that_is_only_slow_is_followed_to_its_end():
    assert movenext.explain(POLLING.replace("#", "7_000).ConfigureAwait(false")).run.outcome == "completed"


@given(st.text(), st.text(), st.integers())
def test_a_fingerprint_is_that_of_its_arguments(code, name, cores):
    assert fingerprint(code, name, cores) == f"{crc32(ascii((code, name, cores)).encode()) >> 8:06x}"


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from(["timer", "periodic", "housekeeping"]), st.booleans())))
def test_the_timers_that_could_ring_next_are_the_earliest(timers):
    clock = Clock()
    for delay, kind, is_canceled in timers:
        alarm = clock.set(delay, list, kind)
        if is_canceled:
            clock.cancel(alarm)
    alarms = clock.alarms()
    assert clock.contenders() == [each for each in alarms if each.due == alarms[0].due]
    assert clock.alarms() == alarms


@pytest.mark.parametrize(
    ("body", "may_race"),
    [
        ("await AddAsync(); await AddAsync();", False),
        ("var first = AddAsync(); count++; await first;", True),
        ("await Task.WhenAll(AddAsync(), AddAsync());", True),
        ("await Task.Run(() => count++);", True),
        ("using var timer = new Timer(_ => count++, null, 1, -1); await AddAsync();", True),
    ],
)
def test_only_a_run_with_two_pieces_of_work_is_searched_for_races(body, may_race):
    source = f"int count; async Task RunAsync() {{ {body} }} async Task AddAsync() {{ await Task.Delay(5); count++; }}"
    assert Analysis(Snippet(source)).main_run.may_race == may_race
