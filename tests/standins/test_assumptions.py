import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import movenext
from movenext.library.standins.assumptions import AssumptionError, Assumptions, sentences

AWAITS = "var order = await _repository.GetAsync(7);"
BLOCKS = "void Save_Click(object sender, EventArgs e) { var order = _repository.GetAsync(7).Result; }"


@pytest.mark.parametrize(
    ("assumed", "outcome", "elapsed"),
    [
        ("other.GetAsync=1s", "completed", 100),
        ("repository.GetAsync=250ms", "completed", 250),
        ("GetAsync=1.5s", "completed", 1500),
        ("_repository.*=cpu:200ms", "completed", 200),
        ("GetAsync@1=blocks:30ms", "completed", 30),
        ("GetAsync@2=blocks:30ms", "completed", 100),
        ("GetAsync=sync", "completed", 0),
        ("GetAsync=40ms,throws", "exception", 40),
        ("GetAsync=never", "deadlock", 0),
    ],
)
def test_an_assumption_sets_what_a_call_does(assumed, outcome, elapsed):
    run = movenext.run(AWAITS, assume=[assumed])
    assert (run.outcome, run.elapsed_ms) == (outcome, elapsed)


def test_the_exception_can_be_named():
    assert movenext.run(AWAITS, assume=["GetAsync=throws:TimeoutException"]).exception == "System.TimeoutException"


def test_a_call_that_is_blocked_on_captures_unless_told_otherwise():
    assert movenext.run(BLOCKS).outcome == "deadlock"
    assert movenext.run(BLOCKS, assume=["GetAsync=no-capture"]).outcome == "completed"


def test_the_frameworks_own_io_captures_only_if_told_to():
    source = BLOCKS.replace("_repository", "_httpClient")
    assert movenext.run(source).outcome == "completed"
    assert movenext.run(source, assume=["GetAsync=captures"]).outcome == "deadlock"


def test_only_a_call_that_gets_the_token_is_canceled():
    source = "async Task Load(CancellationToken token) { await a.ReadAsync(); await b.ReadAsync(token); }"
    run = movenext.run(source, assume=["cancel=150ms"])
    assert (run.exception, run.elapsed_ms) == ("System.Threading.Tasks.TaskCanceledException", 150)


def test_queries_wait_for_a_connection():
    source = 'await Task.WhenAll(Enumerable.Range(0, 6).Select(_ => new SqlConnection().QueryAsync("q")));'
    assert [movenext.run(source, assume=[f"connections={size}"]).elapsed_ms for size in (6, 2)] == [100, 300]


def test_each_assumption_that_was_used_is_told():
    run = movenext.run("Log(1); await repository.ReadAsync(); await Task.Run(() => Crunch()); if (false) Unused();")
    assert sentences(run.trace) == [
        "repository.ReadAsync is I/O that takes 100 ms.",
        "Crunch computes for 100 ms.",
        "Not declared, and taken to cost nothing: Log.",
    ]


@pytest.mark.parametrize("written", ["", "GetAsync", "=5ms", "GetAsync=", "GetAsync=fast", "GetAsync=cpu:", "a=-1ms"])
def test_a_malformed_assumption_is_refused(written):
    with pytest.raises(movenext.SourceError, match="assum"):
        movenext.run(AWAITS, assume=[written])


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(st.text("ab.*[]@=:,1ms ", max_size=12), st.text("ab._[]", max_size=8))
def test_any_text_is_read_or_refused(written, path):
    try:
        assumptions = Assumptions([written])
    except AssumptionError as error:
        assert "assum" in str(error)
    else:
        assert assumptions.behaviour_of(path, 1) in (None, *assumptions.behaviours.values())


def test_the_size_of_an_unknown_collection_is_a_guess_that_can_be_set():
    source = "foreach (var row in rows) Console.Write(1);"
    assert [movenext.run(source, assume=each).stdout for each in ([], ["rows=5-items"])] == ["111", "11111"]
