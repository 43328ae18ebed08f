from functools import cache
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext import examples
from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.trace import events
from movenext.views import narration
from movenext.views.stepper import Stepper, record
from movenext.views.stepper.panels import MOST_ROWS
from movenext.views.stepper.snapshot import Panel

CROWD = """
var gate = new TaskCompletionSource();
var tasks = Enumerable.Range(0, 40).Select(WorkAsync).ToList();
gate.SetResult();
await Task.WhenAll(tasks);
async Task WorkAsync(int i) { await gate.Task; await Task.Delay(i + 1); await Task.Yield(); Console.WriteLine(i); }
"""
RUNS = ("ui-deadlock", "async-stream", "lock-order", "timeout-and-retry", "async-void", "lost-update", CROWD)


def stepper_of(source, **options):
    text = examples.example(source).source if source in examples.names() else source
    return Stepper(Snippet(text, Options(**options)))


def every_snapshot(stepper):
    return [stepper.at(step) for step in range(stepper.navigation.end + 1)]


@cache
def stepped_forward(source):
    stepper = stepper_of(source)
    return stepper, every_snapshot(stepper)


def first(source, words):
    return next(seen for seen in stepped_forward(source)[1] if words in seen.sentence)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(RUNS), st.data())
def test_a_step_looks_the_same_however_it_is_reached(source, data):
    stepper, forward = stepped_forward(source)
    for step in data.draw(st.lists(st.integers(0, stepper.navigation.end), max_size=6)):
        for earlier in range(step, max(step - 3, -1), -1):
            assert stepper.at(earlier) == forward[earlier]


def test_stepping_all_the_way_back_across_checkpoints():
    stepper, forward = stepped_forward(CROWD)
    assert len(stepper.run.trace) > 2_000
    assert [stepper.at(seen.step) for seen in reversed(forward)] == forward[::-1]


def test_a_suspension_shows_the_machine_with_the_names_of_the_lowered_code():
    seen = first("ui-deadlock", "suspends in state 0")
    stepper, _ = stepped_forward("ui-deadlock")
    [machine] = seen.machines.rows
    assert (machine.type, machine.state, machine.status, machine.storage) == (
        "LoadDataAsyncStateMachine",
        0,
        "suspended",
        "heap",
    )
    assert dict(machine.fields)["pendingAwaiter"] == "awaiter of repository.ReadAsync"
    assert "await repository" in stepper.source[seen.line - 1]
    assert "AwaitUnsafeOnCompleted" in stepper.lowered[seen.lowered_line - 1]
    assert seen.threads.rows[0].stack == (
        "LoadDataAsync (MoveNext), line 10",
        "LoadDataAsync, line 8",
        "LoadButton_Click, line 4",
    )
    assert [(timer.name, timer.kind, timer.due) for timer in seen.timers.rows] == [("repository.ReadAsync", "I/O", 100)]


@pytest.mark.parametrize(("debug", "storage"), [(False, "stack"), (True, "heap")])
def test_a_hoisted_local_shows_its_value_and_only_a_struct_starts_on_the_stack(debug, storage):
    stepper = stepper_of("int total = 41; await Task.Yield(); Console.WriteLine(total);", debug=debug)
    machines = [row for seen in every_snapshot(stepper) for row in seen.machines.rows]
    assert machines[0].storage == storage
    assert dict(next(row for row in machines if row.status == "queued").fields)["total"] == "41"
    assert (machines[-1].status, machines[-1].state) == ("finished", -2)


def test_the_end_of_a_deadlock_has_the_cycle_and_who_waits():
    end = stepped_forward("ui-deadlock")[1][-1]
    assert (end.kind, end.time, end.line) == ("end", 100, 4)
    assert end.hang.is_cycle
    assert [link.name for link in end.hang.links] == [
        "the UI thread",
        "the task of LoadDataAsync",
        "LoadDataAsync",
        "the UI context",
    ]
    assert [(row.name, row.status) for row in end.threads.rows] == [
        ("the UI thread", "blocked"),
        ("pool thread 2", "idle"),
    ]
    assert {row.name: row.items for row in end.queues.rows}["the UI context"] == ("LoadDataAsync",)
    assert [(row.status, row.waiters) for row in end.tasks.rows] == [
        ("WaitingForActivation", ("the UI thread",)),
        ("RanToCompletion", ()),
    ]


def test_a_hang_with_no_cycle_leads_to_what_nobody_signals():
    stepper = stepper_of("var never = new TaskCompletionSource();\nawait never.Task;")
    hang = stepper.at(stepper.navigation.end).hang
    assert not hang.is_cycle
    assert hang.links[0].name == "the main thread"
    assert "TaskCompletionSource" in hang.links[-1].name


def test_calls_that_share_a_name_are_told_apart():
    names = [link.name for link in stepped_forward("lock-order")[1][-1].hang.links]
    assert {"TransferAsync (call 1)", "TransferAsync (call 2)"} <= set(names)
    assert "The task of WorkAsync (call 3) completes." in [seen.sentence for seen in stepped_forward(CROWD)[1]]


LAMBDA_IN_INITIALIZER = """
new Thread(() =>
{
    Nap();
}) { Name = "napper" }.Start();
static void Nap() => Thread.Sleep(5);
"""
BLOCKING_FIELD = """
new Cache();
class Cache { int size = Task.Run(() => { Thread.Sleep(1); return 1; }).Result; }
"""


@pytest.mark.parametrize("source", ["ui-deadlock", "starvation", "fake-async", LAMBDA_IN_INITIALIZER, BLOCKING_FIELD])
def test_a_rebuilt_stack_is_the_one_that_the_runtime_reports(source):
    stepper, forward = stepped_forward(source)
    blocks = [pair for pair in zip(stepper.stops, forward, strict=False) if type(pair[0]) is events.ThreadBlocked]
    assert any(event.stack for event, _ in blocks)
    for event, seen in blocks:
        stack = next(row.stack for row in seen.threads.rows if row.id == event.thread)
        assert [frame.replace(" (MoveNext)", "") for frame in stack] == [
            f"{frame.function}, line {frame.line}" for frame in event.stack
        ]


def test_a_crowd_is_cut_short_but_keeps_the_machine_at_work():
    seen = first(CROWD, "WorkAsync (call 40) suspends")
    assert (len(seen.machines.rows), seen.machines.more) == (MOST_ROWS, 41 - MOST_ROWS)
    assert [row.name for row in seen.machines.rows if row.is_current] == ["WorkAsync (call 40)"]
    assert seen.tasks.rows[0].waiters[-1] == "and 32 more"


@pytest.mark.parametrize("source", RUNS)
def test_moves_stop_where_they_say(source):
    stepper, forward = stepped_forward(source)
    stops = stepper.navigation.stops
    assert {forward[step].kind for step in stops["statement"][1:-1]} == {"statement"}
    assert {forward[step].kind for step in stops["event"][1:-1]} == {"event"}
    assert sorted({*stops["statement"], *stops["event"]}) == stops["step"]
    assert all(forward[a].thread != forward[b].thread for a, b in pairwise(stops["switch"][:-1]))
    assert all(forward[step].line == line for line, steps in stepper.navigation.lines.items() for step in steps)
    assert stepper.output(forward[-1]) == stepper.run.stdout


def test_running_to_a_line_stops_once_in_each_turn_of_a_loop():
    stepper = stepper_of("for (int i = 0; i < 3; i++)\n{\n    Console.WriteLine(i);\n}")
    assert [stepper.output(stepper.at(step)) for step in stepper.navigation.lines[3]] == ["", "0\n", "0\n1\n"]


@pytest.mark.parametrize(
    ("last", "ending"), [("", "Items ends."), ("throw new IOException();", "Items ends with IOException.")]
)
def test_an_async_iterator_ends_once_and_says_how(last, ending):
    source = f"""await foreach (var item in Items()) {{ }}
        static async IAsyncEnumerable<int> Items() {{ await Task.Yield(); yield return 1; {last} }}"""
    assert [seen.sentence for seen in stepped_forward(source)[1] if seen.sentence.startswith("Items ends")] == [ending]


def test_a_finding_has_its_moment():
    stepper, forward = stepped_forward("ui-deadlock")
    [moment] = [moment for moment in stepper.moments if moment.id == "context-deadlock"]
    assert "blocks in .Result" in forward[moment.step].sentence


def test_another_host_runs_it_again():
    stepper, _ = stepped_forward("ui-deadlock")
    assert (stepper.run.outcome, stepper.on_host("console").run.outcome) == ("deadlock", "completed")


@pytest.mark.parametrize("source", ["ui-deadlock", "async-stream"])
def test_a_recording_holds_every_snapshot_and_shares_what_repeats(source):
    stepper, forward = stepped_forward(source)
    recording = record(stepper)
    assert (recording.left_out, recording.hang) == ("", forward[-1].hang)
    assert len(recording.panels) < len(forward) * 2
    for step, seen in zip(recording.steps, forward, strict=True):
        assert recording.sentences[step.sentence] == seen.sentence
        for name in ("threads", "queues", "timers", "machines", "tasks"):
            panel = recording.panels[getattr(step, name)]
            assert Panel(tuple(recording.rows[row] for row in panel.rows), panel.more) == getattr(seen, name)


def test_a_long_recording_keeps_every_line_the_findings_and_the_end_and_says_what_it_left_out():
    stepper = stepper_of(
        "int n = 0;\nwhile (n < 200) n++;\nConsole.Write(n);\nawait Task.Run(() => Task.Delay(1).Wait());"
    )
    recording = record(stepper, most_steps=5)
    [arrival] = recording.navigation.lines[3]
    assert recording.steps[arrival].number == stepper.navigation.lines[3][0] > 200 > arrival
    assert recording.navigation.lowered_lines.keys() == stepper.navigation.lowered_lines.keys()
    assert f"{stepper.navigation.end - recording.navigation.end} of the steps" in recording.left_out
    assert (
        [recording.steps[each.step].number for each in recording.moments]
        == [each.step for each in stepper.moments]
        != []
    )
    assert recording.steps[-1].kind == "end"


def test_the_fields_that_the_last_step_changed_are_marked():
    stepper = stepper_of("int total = 41;\nawait Task.Yield();\nConsole.WriteLine(total);")
    marked = [
        (before.sentence, row.changed)
        for before, seen in pairwise(every_snapshot(stepper))
        for row in seen.machines.rows
    ]
    assert [sentence.partition(": ")[2] for sentence, changed in marked if "total" in changed] == ["total = 41;"]


def test_a_machine_shows_what_its_collections_and_closures_hold():
    stepper = stepper_of("""
        var names = new List<string> { "a", "b" };
        var ages = new Dictionary<string, int> { ["a"] = 1 };
        var loop = new List<object>();
        loop.Add(loop.AsReadOnly());
        int calls = 7;
        Action count = () => calls++;
        await Task.Yield();
        Console.Write(names.Count + ages.Count + loop.Count + calls);""")
    machine = next(row for seen in every_snapshot(stepper) for row in seen.machines.rows if row.status == "queued")
    assert {'["a", "b"]', '["a": 1]', "[ReadOnlyCollection<object>]", "{ calls = 7 }"} <= set(
        dict(machine.fields).values()
    )


def test_the_sentence_and_the_threads_agree_that_the_host_holds_the_main_thread():
    seen = first("async-stream", "The main thread is held by the host")
    assert seen.threads.rows[0].status == "held"


def test_the_members_of_an_iterator_are_named_in_the_stack():
    assert first("async-stream", "ReadSensorAsync starts").threads.rows[0].stack[:3] == (
        "ReadSensorAsync (MoveNext), line 7",
        "ReadSensorAsync (MoveNextAsync), line 7",
        "Main (MoveNext), line 2",
    )


def test_half_a_surrogate_pair_does_not_stop_a_recording_from_being_encoded():
    stepper = stepper_of('string half = "\\ud83d"; await Task.Yield(); Console.WriteLine(half);')
    assert msgspec.json.decode(msgspec.json.encode(record(stepper)))["outcome"] == "completed"


def test_a_statement_in_a_lambda_lights_the_line_that_holds_the_lambda():
    stepper = stepper_of("await Task.Yield();\nawait Task.Run(() => Console.WriteLine(1));")
    seen = next(seen for seen in every_snapshot(stepper) if "prints" in seen.sentence)
    assert "=> Console.WriteLine(1)" in stepper.lowered[seen.lowered_line - 1]


def test_a_plain_iterator_is_shown_from_its_first_step_to_its_end():
    stepper = stepper_of("foreach (var n in Two()) { } IEnumerable<int> Two() { yield return 7; yield return 8; }")
    rows = [row for step in range(stepper.navigation.end) for row in stepper.at(step).machines.rows]
    resting = dict.fromkeys((row.state, dict(row.fields)["current"]) for row in rows if row.status == "resting")
    assert list(resting) == [(0, "0"), (1, "7"), (2, "8")]
    assert {(row.name, row.type) for row in rows} == {("Two", "TwoIterator")}
    assert not stepper.at(stepper.navigation.end).machines.rows


def test_a_schedule_has_steps_for_the_reads_and_writes_that_threads_contest():
    source = """var count = 0; var items = new List<int>();
        await Task.WhenAll(Task.Run(() => { count++; items.Add(0); }), Task.Run(() => { count++; items.Add(1); }));
        Console.Write(count);"""
    lost = next(result for result in movenext.explore(source).results if result.stdout == "1")
    told = " ".join(seen.sentence for seen in every_snapshot(stepper_of(source, schedule=lost.schedule)))
    assert (told.count("reads `count`, which is 0."), told.count("overwrites `count`, which was 1.")) == (2, 1)
    assert "changes a collection, in `items.Add(1)`" in told
    assert "overwrites a variable that was 0, in `var count = 0;`" in told


def test_the_way_through_a_closure_is_not_told_as_the_variables_value():
    source = """var count = 0;
        foreach (var step in new[] { 1 })
            await Task.WhenAll(Task.Run(() => { count += step; }), Task.Run(() => { count += step; }));
        Console.Write(count);"""
    lost = next(result for result in movenext.explore(source).results if result.stdout == "1")
    told = [seen.sentence for seen in every_snapshot(stepper_of(source, schedule=lost.schedule))]
    assert {sentence.partition("which is ")[2] for sentence in told if "reads `count`" in sentence} == {"0.", "1."}


def test_every_event_has_a_sentence():
    assert set(events.Event.__subclasses__()) == set(narration._CLAUSES)
