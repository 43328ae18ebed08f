"""The runtime, driven from Python with no parser: threads, time, the pool, hosts and hangs."""

import gc
import json
from functools import partial

import pytest
from greenlet import greenlet
from hypothesis import given, settings
from hypothesis import strategies as st

from movenext import frameworks
from movenext.runtime import current_thread, current_world
from movenext.runtime.cancellation import NO_TOKEN
from movenext.runtime.chooser import Chooser, Replay
from movenext.runtime.hosts import Load
from movenext.runtime.operations import delay, run_on_pool, start_io, wait_all, when_all
from movenext.runtime.routines import Capturing, run_async
from movenext.runtime.tasks import Task
from movenext.runtime.threads import Thread
from movenext.runtime.timers import Timer
from movenext.runtime.world import World
from movenext.semantics.core import TASK
from movenext.source.diagnostics import SourceError
from movenext.source.limits import Limits
from movenext.trace import events
from movenext.values.strand import NotModeled

seeded = settings(derandomize=True, max_examples=40, deadline=None)


def run(entry, is_fragment=False, load=None, host="console", **options):
    return World(None, frameworks.named(host).new_runner().host, **options).run(entry, is_fragment, load)


def say(text):
    current_world().write(f"{text} ")


def spawn(body, is_background=False):
    thread = Thread(current_world(), "dedicated", body, is_background)
    thread.start("a test")
    return thread


def load_async():
    def routine():
        yield Capturing(delay(100))

    return run_async(TASK, "LoadAsync", routine())


def never():
    return Task(TASK, "source", "a source")


def of_type(result, kind):
    return [event for event in result.trace if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("host", "outcome"),
    [
        ("console", "completed"),
        ("ui", "deadlock"),
        ("aspnet", "deadlock"),
        ("aspnetcore", "completed"),
        ("blazor", "deadlock"),
    ],
)
def test_blocking_on_a_capturing_await(host, outcome):
    blocked, awaited = run(lambda: load_async().get_result(), host=host), run(load_async, host=host)
    assert (blocked.outcome, blocked.elapsed_ms) == (outcome, 100)
    assert (awaited.outcome, awaited.entry_ms) == ("completed", 100)


def test_a_deadlock_names_its_cycle():
    waits = run(lambda: load_async().get_result(), host="ui").ending.waits
    assert [waits.nodes[index].subject.kind for index in waits.cycle] == ["thread", "task", "callback", "context"]


def test_a_hang_without_a_cycle_names_its_dead_end():
    waits = run(never).ending.waits
    assert not waits.cycle
    assert [waits.nodes[index].subject.name for index in waits.dead_ends] == ["a source"]


@pytest.mark.parametrize(("stuck", "is_certain"), [(lambda: load_async().get_result(), True), (never, False)])
def test_a_ticking_timer_does_not_hide_a_hang(stuck, is_certain):
    def main():
        Timer("ticker", lambda: None).start(1000, 1000)
        return stuck()

    result = run(main, host="ui", detail="outcome")
    assert (result.outcome, result.ending.waits.is_certain) == ("deadlock", is_certain)


def test_a_timer_that_signals_after_many_ticks_is_no_hang():
    def main():
        signal, ticks = never(), iter(range(1000, -1, -1))
        Timer("ticker", lambda: next(ticks) or signal.set_result()).start(10, 10)
        return signal

    assert run(main, detail="outcome").outcome == "completed"


def test_an_endless_loop_of_delays_is_a_limit():
    def forever():
        while True:
            yield delay(10)

    result = run(lambda: run_async(TASK, "loop", forever()), limits=Limits(steps=50_000))
    assert (result.outcome, result.ending.limit) == ("limit", "steps")


def test_a_spin_wait_ends():
    def main():
        thread, task = current_thread(), delay(200)
        while not task.is_completed:
            thread.fuel -= 1000
            if thread.fuel < 0:
                thread.refuel()

    result = run(main)
    assert (result.outcome, result.elapsed_ms) == ("completed", 200)


def test_what_is_not_modeled_stops_the_run():
    def main():
        raise NotModeled("Thread.Abort")

    assert run(main).ending.not_modeled == "Thread.Abort"


def test_only_a_fragment_outlives_its_entry_point():
    def main():
        Timer("once", partial(say, "late")).start(50)
        Timer("ticker", lambda: None).start(20, 20)

    assert (run(main).stdout, run(main, is_fragment=True).stdout) == ("", "late ")


@seeded
@given(st.lists(st.integers(1, 50), min_size=1, max_size=12))
def test_timers_fire_by_due_time_then_by_creation(delays):
    def main():
        for index, duration in enumerate(delays):
            Timer("timer", partial(say, index)).start(duration)

    expected = sorted(range(len(delays)), key=delays.__getitem__)
    assert run(main, is_fragment=True).stdout.split() == [str(index) for index in expected]


@seeded
@given(st.integers(1, 12), st.integers(1, 4))
def test_computing_competes_for_cores_and_io_does_not(jobs, cores):
    def compute():
        for _ in range(jobs):
            spawn(lambda: current_thread().compute(120, "work"))

    def read():
        return when_all([start_io(TASK, "read", 120, lambda: None) for _ in range(jobs)])

    assert run(compute, cores=cores).elapsed_ms == max(120, 120 * jobs // cores)
    assert run(read, cores=cores).elapsed_ms == 120


def pool_thread_starts(block, count):
    def main():
        return when_all([run_on_pool(TASK, block) for _ in range(count)])

    return [event.time for event in of_type(run(main, cores=2), events.ThreadStarted) if event.role == "pool"]


def test_a_starved_pool_adds_a_thread_a_second():
    assert pool_thread_starts(lambda: current_thread().sleep(10_000), 5) == [0, 0, 1000, 2000, 3000]


def test_blocking_on_a_task_is_made_up_for_ever_more_slowly():
    starts = pool_thread_starts(lambda: delay(10_000).get_result(), 8)
    assert starts[:8] == [0, 0, 0, 0, 25, 50, 100, 150]


def test_wait_all_is_not_made_up_for():
    assert pool_thread_starts(lambda: wait_all([delay(10_000)], -1, NO_TOKEN), 3)[:3] == [0, 0, 1000]


def test_a_long_chain_of_awaits_unwinds():
    def follow(task):
        yield task

    def main():
        task = delay(1)
        for _ in range(20_000):
            task = run_async(TASK, "link", follow(task))
        return task

    assert run(main, detail="outcome").outcome == "completed"


def test_requests_arrive_at_their_rate():
    result = run(load_async, load=Load(5, rate=50), host="aspnetcore")
    assert [event.time for event in of_type(result, events.RequestEnded)] == [100, 120, 140, 160, 180]


def race():
    for name in "abc":
        spawn(partial(say, name))


class Scripted(Chooser):
    def __init__(self, script):
        super().__init__()
        self.script = iter(script)

    def choose(self, options, is_preemption):
        return next(self.script, 0) % len(options)


@seeded
@given(st.lists(st.integers(0, 2), max_size=8))
def test_a_schedule_replays(script):
    first = run(race, chooser=Scripted(script))
    assert run(race, chooser=Replay(first.schedule)) == first


def test_a_chooser_reaches_every_order():
    scripts = ([a, b, c] for a in range(3) for b in range(3) for c in range(3))
    assert len({run(race, chooser=Scripted(script + script)).stdout for script in scripts}) == 6


@pytest.mark.parametrize("schedule", ["nonsense", "s0.9", "s900.1"])
def test_a_schedule_that_does_not_fit_is_refused(schedule):
    with pytest.raises(SourceError, match="schedule"):
        run(race, chooser=Replay(schedule))


def live_greenlets():
    gc.collect()
    return sum(isinstance(each, greenlet) and each.gr_frame is not None for each in gc.get_objects())


def test_an_interrupt_gets_out_and_ends_every_thread():
    def main():
        spawn(lambda: current_thread().sleep(-1))
        current_thread().sleep(1)
        raise KeyboardInterrupt

    before = live_greenlets()
    with pytest.raises(KeyboardInterrupt):
        run(main)
    assert live_greenlets() == before


def test_json_has_the_trace_only_on_request():
    result = run(load_async, host="ui")
    assert "trace" not in result.to_json()
    reasons = [event.get("reason") for event in json.loads(json.dumps(result.to_json(trace=True)))["trace"]]
    assert "posted: the await captured the UI context" in reasons
    assert run(load_async, host="ui", detail="outcome").trace == ()
