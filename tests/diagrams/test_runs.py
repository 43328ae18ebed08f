"""What the diagrams of a run say."""

import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygraphviz import AGraph

from movenext.pipeline import Snippet
from movenext.views.diagrams import draw
from movenext.views.diagrams.folding import stretches
from movenext.views.lanes import Slice, packed


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).iterfind("{*}text"))


def test_an_iterator_goes_on_from_its_yield_and_not_from_its_last_await():
    source = """await foreach (var number in Count()) { }
    static async IAsyncEnumerable<int> Count() {
        await Task.Delay(1);
        yield return 1;
        yield return 2;
    }"""
    told = re.findall(r"line (\d): Count (resumes|yields)", words(draw(Snippet(source), "sequence", "svg")))
    assert told[-5:] == [("3", "resumes"), ("4", "yields"), ("4", "resumes"), ("5", "yields"), ("5", "resumes")]


def test_a_sequence_tells_the_deadlock_in_order(diagrams):
    text = words(diagrams("svg")["ui-deadlock", "sequence"])
    steps = [
        "line 4: calls LoadDataAsync",
        "line 10: LoadDataAsync suspends, capturing the UI context",
        "line 4: blocks in .Result",
        "at 100 ms",
        "posts the rest of LoadDataAsync",
        "Deadlock at 100 ms",
        "repository.ReadAsync is I/O that takes 100 ms",
    ]
    assert sorted(steps, key=text.index) == steps


def test_a_timeline_shows_what_never_ends(diagrams):
    text = words(diagrams("svg")["ui-deadlock", "timeline"])
    assert ".Result line 4, for ever" in text and "LoadDataAsync never runs" in text


def test_the_wait_of_the_host_for_an_async_main_is_not_drawn_as_blocking(diagrams):
    for kind in ("timeline", "sequence"):
        held, blocked = (diagrams("svg")[name, kind] for name in ("no-new-thread", "starvation"))
        assert "held by the host" in words(held) and 'class="mn-blocked"' not in held
        assert "held by the host" not in words(blocked) and 'class="mn-blocked"' in blocked


@pytest.mark.parametrize("name", ["state-machine", "fast-path", "when-all", "lock-order"])
def test_labels_are_wrapped_before_they_become_numbers(diagrams, name):
    assert "[1]" not in words(diagrams("svg")[name, "timeline"])


def test_waiters_that_share_a_name_are_told_apart(diagrams):
    text = words(diagrams("svg")["lock-order", "waits"])
    assert "The semaphore made on line 2 is held by TransferAsync (call 1)" in text
    assert "The task of TransferAsync (call 2) has not finished (line 13)" in text


def test_perfetto_has_the_modeled_times(diagrams):
    events = json.loads(diagrams("perfetto")["when-all", "timeline"])["traceEvents"]
    flights = [(each["ts"] // 1000, round(each["dur"] / 1000)) for each in events if each.get("cat") == "flight"]
    assert flights == [(0, 100), (100, 100), (200, 100)]


def test_only_the_cycle_is_marked(diagrams):
    graph = AGraph(string=diagrams("dot")["ui-deadlock", "waits"])
    thick = {
        tuple(node.attr["label"].partition("\\n")[0] for node in edge)
        for edge in graph.edges()
        if edge.attr["penwidth"]
    }
    cycle = ["The UI thread", "The task of LoadDataAsync", "LoadDataAsync", "The UI context"]
    assert thick == set(zip(cycle, cycle[1:] + cycle[:1], strict=True))


def test_a_run_that_ends_has_no_waits(diagrams):
    assert "did not hang" in words(diagrams("svg")["ui-deadlock-fixed", "waits"])


def test_repeats_are_folded_and_said_to_be(diagrams):
    sequence = words(diagrams("svg")["long-loop", "sequence"])
    assert "repeat 398 more times" in sequence or "repeat 399 more times" in sequence
    assert "is folded" in sequence and "left out" not in sequence
    assert "so it is folded" in words(diagrams("svg")["long-loop", "timeline"])
    assert "threads share one column" in words(diagrams("svg")["long-starved", "sequence"])


def test_a_run_without_repeats_says_what_is_left_out():
    source = "".join(f"Console.WriteLine({number});\n" for number in range(200))
    assert "111 rows are left out here" in words(draw(Snippet(source), "sequence", "svg"))


def test_waiters_that_are_alike_share_a_box():
    source = """var never = new TaskCompletionSource();
        await Task.WhenAll(Enumerable.Range(0, 600).Select(async _ => await never.Task));"""
    text = words(draw(Snippet(source), "waits", "svg"))
    assert "×600" in text and "are folded into" in text and "nothing will ever signal it" in text


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.integers(0, 1), max_size=60))
def test_folding_loses_nothing(keys):
    unfolded = [key for each in stretches(keys) for key in keys[each.start : each.start + each.period] * each.times]
    assert unfolded == keys


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 10))))
def test_packing_uses_the_fewest_rows_without_overlap(spans):
    rows = packed(Slice("flight", "", 0, 0, start, start + length) for start, length in sorted(spans))
    assert sum(map(len, rows)) == len(spans)
    assert all(row[index - 1].end <= row[index].start for row in rows for index in range(1, len(row)))
    assert len(rows) == max(sum(start <= at < start + length for start, length in spans) for at in range(31))
