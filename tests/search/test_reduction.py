"""On small generated programs, the reduced search finds exactly the results of plain enumeration."""

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from movenext.analysis.search.attempts import Attempts
from movenext.analysis.search.bounded import Following
from movenext.analysis.search.reduced import ReducedSearch
from movenext.analysis.search.shrinking import result_of
from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.platform.stack import on_deep_stack

MOST_ENUMERATED = 300
# The threads of one program draw on one topic, so that they race.
TOPICS = {
    "variables": [
        "x = #;",
        "y = x;",
        "x++;",
        "Interlocked.Add(ref x, #);",
        "if (x != 0) throw new TimeoutException();",
    ],
    "locks": [
        "lock (a) x = #;",
        "lock (a) lock (b) x = #;",
        "lock (b) lock (a) { }",
        "if (Monitor.TryEnter(a)) Monitor.Exit(a); else y = #;",
    ],
    "pulses": ["lock (a) Monitor.Pulse(a);", "lock (a) Monitor.Wait(a);", "lock (a) x = Monitor.Wait(a, 5) ? # : 0;"],
    "semaphores": [
        "gate.Release();",
        "gate.Wait();",
        "Console.Write(gate.Wait(5));",
        "Console.Write(await gate.WaitAsync(5));",
        "Console.Write(gate.CurrentCount);",
    ],
    "events": ["signal.Set();", "signal.Reset();", "signal.WaitOne();", "Console.Write(signal.WaitOne(5));"],
    "tasks": [
        "Console.Write(reply.TrySetResult(#));",
        "x = await reply.Task;",
        "Console.Write(reply.Task.Wait(5));",
        "Console.Write(Task.WhenAny(reply.Task, Task.CompletedTask).Result == reply.Task);",
    ],
    "cancellation": [
        "stop.Cancel();",
        "stop.Dispose();",
        'stop.Token.Register(() => Console.Write("#"));',
        "await Task.Delay(5, stop.Token);",
    ],
    "registrations": [
        "stop.Cancel();",
        'using (stop.Token.Register(() => Console.Write("#"))) y = #;',
        'await stop.Token.Register(() => Console.Write("#")).DisposeAsync();',
    ],
    "collections": ["items.Add(#);", "Console.Write(items.Sum());", "foreach (int item in items) y = item;"],
    "channels": [
        "Console.Write(channel.Writer.TryWrite(#));",
        "channel.Writer.Complete();",
        "Console.Write(await channel.Reader.ReadAsync());",
        "Console.Write(channel.Reader.TryRead(out _));",
        "Console.Write(await channel.Reader.WaitToReadAsync());",
    ],
    "endings": ["Console.Write(#);", "x = #;", "Environment.Exit(0);", "if (x == 0) throw new TimeoutException();"],
}
PROGRAM = """
class Program
{
    static int x, y;
    static readonly object a = new(), b = new();
    static readonly SemaphoreSlim gate = new(0);
    static readonly AutoResetEvent signal = new(false);
    static readonly TaskCompletionSource<int> reply = new();
    static readonly CancellationTokenSource stop = new();
    static readonly List<int> items = new();
    static readonly System.Threading.Channels.Channel<int> channel =
        System.Threading.Channels.Channel.CreateUnbounded<int>();

    static async Task Main()
    {
        GC.KeepAlive(a);
        %s
        Console.Write($"{x}{y}");
    }
}
"""


@st.composite
def programs(draw, statements):
    pool = " ".join(draw(st.permutations(statements))[: draw(st.integers(1, 2))]).replace("#", "1")
    own = draw(st.sampled_from(statements)).replace("#", "2")
    ending = draw(st.sampled_from(["await other;", "other.Wait();", ""]))
    return PROGRAM % f"Task other = Task.Run({'async ' * ('await' in pool)}() => {{ {pool} }}); {own} {ending}"


@on_deep_stack
def enumerated(attempts):
    results, plans = set(), [{}]
    for _ in range(MOST_ENUMERATED):
        chooser = Following(True, plans.pop())
        chooser.preempts_when_all = True
        results.add(result_of(attempts.make(chooser).run))
        plans += [*chooser.variations(by_preemption=False), *chooser.variations(by_preemption=True)]
        if not plans:
            return results
    return None


@pytest.mark.parametrize("topic", TOPICS)
@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data(), host=st.sampled_from(["console", "ui"]))
def test_the_reduced_search_loses_no_result(topic, data, host):
    snippet = Snippet(data.draw(programs(TOPICS[topic])), Options(host=host))
    attempts = Attempts(snippet, snippet.entries[0], True, 100_000)
    every = enumerated(attempts)
    assume(every)
    reduced = ReducedSearch(attempts)
    assert {result_of(attempt.run) for attempt in reduced if attempt.run} == every
    assert reduced.is_complete
