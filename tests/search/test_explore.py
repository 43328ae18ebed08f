"""Each program ends in a comment that lists its results, which are model-labelled."""

from pathlib import Path

import pytest

import movenext
from movenext import examples
from movenext.analysis.search import exploration, sampling
from movenext.pipeline import Snippet

PROGRAMS = Path(__file__).with_name("programs")
ENDLESS = """
int count = 0;
void Add() { for (int i = 0; i < 40; i++) count++; }
await Task.WhenAll(Task.Run(Add), Task.Run(Add), Task.Run(Add));
Console.Write(count == 120);
"""


def program(name):
    return (PROGRAMS / f"{name}.cs").read_text()


def label(run):
    if run.outcome == "completed":
        return run.stdout
    return run.exception.rpartition(".")[2] if run.exception else run.outcome


def result_of(name, wanted):
    return next(result for result in movenext.explore(program(name)).results if label(result) == wanted)


def test_two_tasks_from_one_line_are_told_apart():
    assert result_of("event-subscriptions", "ba").story == ["Task.Run on line 2 started before an earlier one did."]


@pytest.mark.parametrize("name", sorted(path.stem for path in PROGRAMS.glob("*.cs")))
def test_finds_exactly_the_listed_results_and_replays_each(name, monkeypatch):
    monkeypatch.setattr(exploration, "_RUNS_PER_BOUND", 0)  # So that the reduced search must find them all.
    source = program(name)
    found = movenext.explore(source, seconds=30)
    assert " | ".join(sorted(map(label, found.results))) == source.rpartition("// results: ")[2].rstrip("\n")
    assert found.exhaustive
    for result in found.results:
        assert bool(result.story) == bool(result.schedule)
        for detail in ("outcome", "scheduling", "statements"):
            run = found.snippet.replay(result.entry, result.schedule, detail)
            assert (label(run), run.schedule) == (label(result), result.schedule)


@pytest.mark.parametrize(
    ("name", "wanted", "sentence"),
    [
        ("lost-update", "1", "Pool thread 3 read `count` on line 3 between pool thread 2's read and write on line 2."),
        ("timeout-against-work", "False 0", "on line 3 timed out"),
        ("dispose-against-release", "released", "reached `gate.Release()` on line 2 before the main thread reached"),
        ("three-lock-holders", "bac", "took the lock on line 3 before"),
    ],
)
def test_says_what_had_to_happen(name, wanted, sentence):
    assert sentence in " ".join(result_of(name, wanted).story)


def test_the_simplest_schedule_is_kept():
    assert result_of("lost-update", "2").schedule == ""
    assert result_of("lost-update", "1").schedule.count(".") == 1


def test_a_partial_search_is_not_exhaustive():
    found = movenext.explore(ENDLESS, seconds=0.3)
    assert (found.exhaustive, found.shortfall) == (False, "time")


def test_a_spin_wait_is_not_exhaustive_and_is_not_taken_for_an_endless_loop():
    source = 'bool done = false; _ = Task.Run(() => { done = true; }); while (!done) { } Console.Write("out");'
    found = movenext.explore(source, seconds=0.3)
    assert ([label(result) for result in found.results], found.exhaustive) == (["out"], False)


def test_ctrl_c_keeps_what_was_found():
    def interrupt(progress):
        assert progress.schedules > 0
        raise KeyboardInterrupt

    with pytest.raises(exploration.Interrupted) as caught:
        exploration.explore(Snippet(ENDLESS), 60, interrupt)
    found = caught.value.exploration
    assert (found.shortfall, found.results[0].stdout) == ("interrupted", "True")


def test_results_beyond_the_most_that_are_kept_are_owned_up_to(monkeypatch):
    monkeypatch.setattr(exploration, "MOST_RESULTS", 2)
    found = movenext.explore(program("three-lock-holders"))
    assert (len(found.results), found.shortfall) == (2, "many-results")


def test_every_entry_point_is_searched():
    found = movenext.explore('void A() => Console.Write("a");\npublic void B() => Console.Write("b");')
    assert [(result.entry.name, result.stdout) for result in found.results] == [("A", "a"), ("B", "b")]


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_seconds_must_be_positive(seconds):
    with pytest.raises(movenext.SourceError, match="seconds must be"):
        movenext.explore("int x = 1;", seconds=seconds)


def test_a_schedule_is_refused_for_another_source_or_host_but_not_for_a_comment():
    source, schedule = program("lost-update"), result_of("lost-update", "1").schedule
    assert movenext.run(f"// schedule: {schedule}\n{source}").stdout == "1"
    for other, host in ((source.replace("count = 0", "count = 5"), None), (source, "aspnetcore")):
        with pytest.raises(movenext.SourceError, match="does not fit"):
            movenext.run(other, host, schedule=schedule)
    with pytest.raises(movenext.SourceError, match="does not fit"):
        movenext.run(source, schedule=f"{schedule}-999.1")


def sampled(source):
    snippet = Snippet(source)
    return sampling.sample(snippet, snippet.entries[0])


@pytest.mark.parametrize("name", ["lost-wake-up", "check-then-add", "event-unsubscribed"])
def test_the_sample_finds_common_faults_and_always_by_the_same_schedule(name):
    run = sampled(program(name))
    assert run.outcome in ("deadlock", "exception")
    assert run.schedule == sampled(program(name)).schedule


def test_the_sample_finds_a_lock_order_inversion():
    assert sampled(examples.example("lock-order").source).outcome == "deadlock"


def test_in_the_sample_no_timeout_beats_quick_code():
    source = "if (!Task.Run(() => 1).Wait(50)) throw new TimeoutException();"
    assert sampled(source) is None
    assert "exception" in {result.outcome for result in movenext.explore(source).results}


@pytest.mark.parametrize(("source", "most"), [("await Task.Delay(5); await Task.Delay(5);", 1), (ENDLESS, 20)])
def test_the_sample_makes_few_runs(source, most, monkeypatch):
    runs, run_entry = [], Snippet.run_entry
    monkeypatch.setattr(Snippet, "run_entry", lambda *given, **named: runs.append(1) or run_entry(*given, **named))
    assert sampled(source) is None
    assert 1 <= len(runs) <= most


def test_handing_over_an_async_lambdas_task_is_no_step(monkeypatch):
    monkeypatch.setattr(exploration, "_RUNS_PER_BOUND", 0)
    work = "static async Task Work() { await Task.Yield(); Console.Write(1); }"
    calls = ("Task.Run(Work)", "Task.Factory.StartNew(Work).Unwrap()")
    handed_over, unwrapped = (movenext.explore(f"await {call}; {work}") for call in calls)
    assert handed_over.exhaustive
    assert handed_over.schedules < unwrapped.schedules
