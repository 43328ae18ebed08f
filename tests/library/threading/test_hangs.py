"""Each primitive names itself in the wait-for graph of a run that hangs on it."""

import pytest

import movenext


@pytest.mark.parametrize(
    ("source", "name", "state"),
    [
        ("var s = new SemaphoreSlim(0); await s.WaitAsync();", "the semaphore made on line 1", "is never released"),
        ("new ManualResetEventSlim().Wait();", "the event made on line 1", "is never signaled"),
        ("new CountdownEvent(2).Wait();", "the countdown made on line 1", "never counts down from 2"),
        ("new Barrier(2).SignalAndWait();", "the barrier made on line 1", "only 1 of its 2"),
        ("var o = new object(); lock (o) Monitor.Wait(o);", "a Pulse of the lock first taken on line 1", "never"),
        ("new System.Collections.Concurrent.BlockingCollection<int>().Take();", "BlockingCollection", "is empty"),
        ("await System.Threading.Channels.Channel.CreateUnbounded<int>().Reader.ReadAsync();", "channel", "is empty"),
    ],
)
def test_the_dead_end_is_the_primitive(source, name, state):
    run = movenext.run(source)
    assert run.outcome == "deadlock"
    [dead_end] = [run.ending.waits.nodes[index] for index in run.ending.waits.dead_ends]
    assert name in dead_end.subject.name
    assert state in dead_end.state


@pytest.mark.parametrize(
    "source",
    [
        "var o = new object(); lock (o) { var t = new Thread(() => { lock (o) { } }); t.Start(); t.Join(); }",
        "Lazy<int> lazy = null; lazy = new(() => Task.Run(() => lazy.Value).Result); _ = lazy.Value;",
        "var l = new ReaderWriterLockSlim(); l.EnterReadLock(); Task.Run(l.EnterWriteLock).Wait();",
    ],
)
def test_a_held_lock_closes_a_cycle(source):
    waits = movenext.run(source).ending.waits
    assert "lock" in [waits.nodes[index].subject.kind for index in waits.cycle]
