import _thread
import threading

import pytest

import movenext

PROGRAM = "await Task.Yield();"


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


def test_ctrl_c_stops_a_run_and_leaves_no_thread():
    before = set(threading.enumerate())
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        movenext.run("while (true) { }", limits=movenext.Limits(steps=10**9))
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
