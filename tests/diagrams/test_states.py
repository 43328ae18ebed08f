import re
from pathlib import Path

import pytest
from pygraphviz import AGraph

from movenext.pipeline import Snippet
from movenext.trace import events
from movenext.views.diagrams import draw
from movenext.views.diagrams.flow import Flow
from movenext.views.diagrams.transitions import Transition, transitions

CASES = sorted((Path(__file__).parents[1] / "cases/lowering").glob("*.cs"))


def arrows(body, returns="async Task"):
    """Those between awaits, each of which is called by the one capital letter that it awaits."""
    header = f"{returns} F(Task A, Task B, Task C, bool x, bool y, object o, int n)"
    graph = AGraph(string=draw(Snippet(f"{header} {{ {body} }}"), "states", "dot"))
    names = {}
    for node in graph.nodes():
        label = node.attr["label"]
        ends = {
            "starts": "start",
            "first": "start",
            "completes": "result",
            "no more": "result",
            "fails": "exception",
            "MoveNext throws": "exception",
        }
        letter = re.search(r"await ([A-C])|(yield)", label)
        names[node] = letter[letter.lastindex] if letter else next((ends[each] for each in ends if each in label), None)
    names |= {edge[1]: names[edge[0]] for edge in graph.edges() if edge.attr["label"] == "finished"}
    labelled = (
        (names[edge[0]], names[edge[1]], (edge.attr["label"] or "").replace("\\n", " ")) for edge in graph.edges()
    )
    own = ("finished", "not finished", "resumes")
    return {f"{source}>{target} {label}".strip() for source, target, label in labelled if label not in own}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", {"start>result"}),
        ("await A; await B;", {"start>A", "A>B", "B>result", "A>exception throws", "B>exception throws"}),
        ("if (x) await A;", {"start>A if x", "start>result unless x", "A>result", "A>exception throws"}),
        ("while (true) await A;", {"start>A", "A>A loops", "A>exception throws"}),
        ("await A; throw new Exception();", {"start>A", "A>exception throws"}),
        ("do await A; while (x);", {"start>A", "A>A loops, if x", "A>result unless x", "A>exception throws"}),
        (
            "try { await A; } catch (Exception) { await B; }",
            {"start>A", "A>result", "A>B catch (Exception)", "B>result", "B>exception throws"},
        ),
        (
            "try { await A; } finally { await B; }",
            {"start>A", "A>B", "A>B throws", "B>result", "B>exception throws"},
        ),
        (
            "try { n /= n; } catch { await A; }",
            {"start>result", "start>A catch", "A>result", "A>exception throws"},
        ),
        (
            "for (;;) { if (x) return; if (y) break; } await A;",
            {"start>result if x", "start>A unless x, if y", "A>result", "A>exception throws"},
        ),
    ],
)
def test_arrows_follow_the_control_flow(body, expected):
    assert arrows(body) == expected


@pytest.mark.parametrize(
    "condition", ["x", "!x", "!!x", "n == 1", "n != 1", "!(n != 1)", "o is null", "o is not null", "x && !y", "n < 2"]
)
def test_a_condition_is_told_the_right_way_round(condition):
    assert f"start>A if {condition}" in arrows(f"if ({condition}) await A; else await B;")
    assert f"start>A unless {condition}" in arrows(f"if ({condition}) return; await A;")
    assert f"start>A if {condition}" in arrows(f"while ({condition}) await A;")


def test_an_async_iterator_rests_at_its_yields():
    found = arrows("await A; yield return 1; await B;", "async IAsyncEnumerable<int>")
    assert {"A>yield", "yield>B", "yield>result if disposed", "B>result"} <= found


def test_a_plain_iterator_rests_at_its_yields():
    body = "try { while (x) { if (y) yield break; yield return 1; } } finally { }"
    found = {each for each in arrows(body, "IEnumerable<int>") if "throws" not in each}
    assert found == {"start>yield if x, unless y", "start>result", "yield>yield loops, if x, unless y", "yield>result"}


@pytest.mark.parametrize(
    ("returns", "line"),
    [
        ("async Task", "if (o.Flag) await api.DoAsync();"),
        ("async Task", "try { if (o.Flag) await api.DoAsync(); } catch (IOException) { }"),
        ("async Task", "foreach (var item in o.Items) await api.DoAsync(item);"),
        ("IEnumerable<int>", "if (o.Flag) yield return 1;"),
    ],
)
def test_arrows_grow_with_the_awaits_and_not_with_their_square(returns, line):
    snippet = Snippet(f"{returns} F(Options o) {{ {line * 60} }}")
    assert 60 < draw(snippet, "states", "dot").count(" -> ") <= 6 * 60
    assert all("paths join" in draw(snippet, "states", format) for format in ("mermaid", "svg"))


def test_a_long_method_folds_its_arrows_to_the_end_and_says_so():
    dot = draw(Snippet("async Task F() {" + "await Task.Yield();" * 10 + "}"), "states", "dot")
    assert (dot.count("continues\\nmay throw"), dot.count('label="throws"')) == (9, 1) and "are folded" in dot


def test_one_method_is_chosen_by_its_name_or_its_class():
    snippet = Snippet("class P { async Task One() { } } class Q { async Task One() { } async Task Two() { } }")
    assert "The state machines of 2 functions" in draw(snippet, method="One")
    assert "The state machine of One, line 1" in draw(snippet, method="Q.One")


def test_states_need_no_run():
    assert "state 0" in draw(
        Snippet(
            "abstract class P { async Task F(int n) { while (true) { } await F(n); } async Task G() => await F(1); }"
        )
    )


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_every_step_that_a_run_takes_is_an_arrow(case, monkeypatch):
    if CASES.index(case) % 2:
        monkeypatch.setattr("movenext.views.diagrams.transitions._MOST_WAYS_WITHOUT_JOINS", 0)
    snippet = Snippet(case.read_text("utf-8"))
    drawn = {}
    for machine in snippet.lowered.machines:
        if machine.function.is_async:
            found = past_joins(transitions(Flow(machine, snippet.lowered.bodies[machine.move_next])))
            # What an await's operand throws is drawn from the end of that await.
            ends = [(each.source, each.target) for each in found]
            ends += [(a, each.target) for a, b in ends for each in found if each.throws and each.source == b]
            drawn[machine.function.span] = {tuple(map(name_of, pair)) for pair in ends}
    latest = {}
    for event in snippet.run()[1].trace:
        if type(event) is events.CallStarted:
            latest[event.call] = event, "start"
        elif isinstance(event, events.CallContinued | events.CallSuspended | events.CallYielded):
            started, source = latest[event.call]
            assert (source, event.state) in drawn[started.span]
            latest[event.call] = started, event.state
        elif type(event) is events.CallEnded:
            started, source = latest[event.call]
            # The trace does not say how an iterator ended.
            ends = (
                ["result", "exception"]
                if started.kind == "iterator"
                else ["exception" if event.exception else "result"]
            )
            assert any((source, end) in drawn[started.span] for end in ends)


def past_joins(found):
    """With an arrow for each path that leads through joins."""
    paths = {Transition(each.source, each.target, each.throws, ()) for each in found}
    for join in {each.source for each in found if each.source.kind == "join"}:
        into, onward = ([each for each in paths if getattr(each, end) == join] for end in ("target", "source"))
        paths |= {Transition(a.source, b.target, a.throws or b.throws, ()) for a in into for b in onward}
    return paths


def name_of(stop):
    return stop.state if stop.kind in ("await", "yield") else stop.kind
