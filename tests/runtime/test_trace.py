"""What the trace and the wait-for graph say of C# programs."""

import pytest

import movenext
from movenext.pipeline import Snippet
from movenext.runtime.chooser import Chooser
from movenext.trace import events

DEADLOCK = """\
Outer().Wait();
static async Task Outer() => await Inner().ConfigureAwait(false);
static async Task Inner()
{
    await Task.CompletedTask;
    await Task.Delay(100);
}
"""


def test_a_call_tells_its_story():
    trace = movenext.run(DEADLOCK, host="ui").trace
    inner = next(event.call for event in trace if isinstance(event, events.CallStarted) and event.name == "Inner")
    story = [(type(e).__name__, e.line) for e in trace if type(e).__name__.startswith("Call") and e.call == inner]
    assert story == [("CallStarted", 3), ("CallContinued", 5), ("CallBoxed", 6), ("CallSuspended", 6)]
    post = [event for event in trace if isinstance(event, events.Queued)][-1]
    assert (post.time, post.line, post.reason) == (100, 6, "posted: the await captured the UI context")


def test_a_deadlock_has_both_ends_and_the_async_stack():
    ending = movenext.run(DEADLOCK, host="ui").ending
    assert (ending.line, ending.message) == (1, "the UI thread is blocked in .Wait()")
    inner = next(node for node in ending.waits.nodes if node.subject.name == "Inner")
    assert [(frame.function, frame.line) for frame in inner.stack] == [("Inner", 6), ("Outer", 2)]


def test_a_heartbeat_that_uses_up_the_steps_does_not_hide_a_hang():
    source = (
        "_ = Task.Run(async () => { while (true) await Task.Delay(1000); }); await new TaskCompletionSource().Task;"
    )
    assert movenext.run(source).outcome == "deadlock"


@pytest.mark.parametrize("chooser", [None, Chooser])
def test_a_spinning_thread_lets_queued_work_run(chooser):
    snippet = Snippet("bool done = false; _ = Task.Run(() => done = true); while (!done) { }")
    assert snippet.run_entry(snippet.entries[0], "outcome", chooser=chooser and chooser()).outcome == "completed"


def test_a_derived_cancellation_source_is_disposed_through_its_override():
    source = """
        using (new Source()) { }
        class Source : CancellationTokenSource
        {
            protected override void Dispose(bool disposing) { Console.Write(disposing); base.Dispose(disposing); }
        }"""
    assert movenext.run(source).stdout == "True"
