"""On small generated programs, the reduced search finds exactly the results of plain enumeration."""

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from movenext.analysis.search.attempts import Attempts
from movenext.analysis.search.bounded import Following
from movenext.analysis.search.reduced import ReducedSearch
from movenext.analysis.search.shrinking import result_of
from movenext.options import Options
from movenext.pipeline import Snippet

MOST_ENUMERATED = 300
STATEMENTS = [
    "x = #;",
    "y = x;",
    "x++;",
    "Console.Write(x);",
    'Console.Write("#");',
    "Interlocked.Add(ref y, #);",
    "if (x != 0) throw new TimeoutException();",
    "lock (a) x = #;",
    "lock (a) lock (b) { }",
    "lock (b) lock (a) { }",
    "if (Monitor.TryEnter(a)) Monitor.Exit(a); else y = 9;",
    "lock (a) Monitor.Pulse(a);",
    "lock (a) Monitor.Wait(a);",
    "gate.Release();",
    "gate.Wait();",
    "await gate.WaitAsync();",
    "Console.Write(gate.Wait(5));",
    "Console.Write(await gate.WaitAsync(5));",
    "await gate.WaitAsync(stop.Token);",
    "signal.Set();",
    "signal.WaitOne();",
    "Console.Write(signal.WaitOne(5));",
    "reply.TrySetResult(#);",
    "Console.Write(await reply.Task);",
    "Console.Write(reply.Task.Wait(5));",
    "Console.Write(await Task.WhenAny(reply.Task, Task.Delay(5)) == reply.Task);",
    "stop.Cancel();",
    'stop.Token.Register(() => Console.Write("c#"));',
    "await Task.Delay(5, stop.Token);",
    "await Task.Yield();",
    "Thread.Sleep(#);",
    "items.Add(#);",
    "Console.Write(items.Sum());",
    "channel.Writer.TryWrite(#);",
    "Console.Write(await channel.Reader.ReadAsync(stop.Token));",
]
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
        Console.Write(x * 10 + y);
    }
}
"""

bodies = st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=2).map(" ".join)


@st.composite
def programs(draw):
    lines, count = [], draw(st.integers(1, 2))
    for number in range(1, count + 1):
        body = draw(bodies).replace("#", str(number))
        lines.append(f"Task t{number} = Task.Run({'async ' * ('await' in body)}() => {{ {body} }});")
    lines.append(draw(bodies).replace("#", "3") if count == 1 else "")
    lines.append(draw(st.sampled_from(["", "await t1;", "t1.Wait();", f"await Task.WhenAll(t1, t{count});"])))
    return PROGRAM % "\n".join(lines)


def enumerated(attempts):
    results, plans = set(), [{}]
    for _ in range(MOST_ENUMERATED):
        chooser = Following(True, plans.pop())
        results.add(result_of(attempts.make(chooser).run))
        plans += [*chooser.variations(by_preemption=False), *chooser.variations(by_preemption=True)]
        if not plans:
            return results
    return None


@settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(programs(), st.sampled_from(["console", "ui", "aspnet"]))
def test_the_reduced_search_loses_no_result(source, host):
    snippet = Snippet(source, Options(host=host))
    attempts = Attempts(snippet, snippet.entries[0], True, 100_000)
    every = enumerated(attempts)
    assume(every)
    reduced = ReducedSearch(attempts)
    assert {result_of(attempt.run) for attempt in reduced if attempt.run} == every
    assert reduced.is_complete
