import _thread
import gc
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import movenext

PROGRAM = "await Task.Yield();"
ENDLESS = movenext.Limits(steps=10**9)


@contextmanager
def leaving_no_thread():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.parametrize("name", ["parse", "lower", "run", "explain", "explore", "load"])
@pytest.mark.parametrize("source", [None, b"int x;", 3])
def test_the_source_must_be_text(name, source):
    with pytest.raises(movenext.SourceError, match=f"in a str, not {type(source).__name__}"):
        getattr(movenext, name)(source)


@pytest.mark.parametrize(
    ("function", "argument", "value"),
    [
        (movenext.run, "host", 3),
        (movenext.run, "host", "wpf"),
        (movenext.run, "cores", 0),
        (movenext.run, "assume", [1]),
        (movenext.run, "limits", None),
        (movenext.run, "misspelled", 1),
        (movenext.lower, "names", None),
        (movenext.lower, "method", 1),
        (movenext.explain, "schedule", 1),
        (movenext.explore, "seconds", "ten"),
        (movenext.load, "requests", None),
    ],
)
def test_a_bad_argument_is_named(function, argument, value):
    with pytest.raises(movenext.SourceError, match=argument) as caught:
        function(PROGRAM, **{argument: value})
    assert caught.value.diagnostics[0].cause == "usage"


@pytest.mark.parametrize("function", [movenext.run, movenext.explore])
def test_ctrl_c_ends_a_call_and_leaves_no_thread(function):
    with leaving_no_thread(), pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        function("while (true) { }", limits=ENDLESS)


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="needs SIGALRM")
@pytest.mark.parametrize(
    ("function", "source"),
    [(movenext.run, "while (true) { }"), (movenext.explore, "while (true) { }"), (movenext.lower, PROGRAM * 20_000)],
    ids=["run", "explore", "lower"],
)
def test_the_callers_timeout_ends_a_call_and_leaves_no_thread(function, source):
    def time_out(*_):
        raise TimeoutError

    movenext.run(PROGRAM)
    usual = signal.signal(signal.SIGALRM, time_out)
    try:
        with leaving_no_thread(), pytest.raises(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            function(source, limits=ENDLESS)
    finally:
        signal.signal(signal.SIGALRM, usual)


def test_calls_from_several_threads_leave_pythons_settings_as_they_were():
    before = sys.getrecursionlimit(), gc.get_threshold()
    movenext.run(PROGRAM)
    sources = [f"for (int i = 0; i < {turns}; i++) {PROGRAM}" for turns in (500, 1000, 1500, 2000)]
    with ThreadPoolExecutor(4) as pool:
        assert {run.outcome for run in pool.map(movenext.run, sources)} == {"completed"}
    assert (sys.getrecursionlimit(), gc.get_threshold()) == before
    assert before[0] < 100_000 and before[1][0] < 100_000


def test_the_callers_memory_does_not_count_against_a_run(monkeypatch):
    monkeypatch.setattr(movenext.Limits, "bytes_of_a_run", 60_000_000)
    has_ended, kept = threading.Event(), []

    def allocate_then_interrupt():
        while not has_ended.wait(0.15):
            if len(kept) == 3:
                _thread.interrupt_main()
                return
            kept.append(b"x" * 70_000_000)

    movenext.run(PROGRAM)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=allocate_then_interrupt).start()
        movenext.run("while (true) { }", limits=ENDLESS)
        has_ended.set()
