import gc

import movenext
from movenext.runtime.world import World
from movenext.source.limits import Limits

A_HUNDREDTH = Limits(steps=Limits().steps // 100, events=Limits().events // 100)


def test_a_day_of_one_second_delays_fits_in_proportion():
    run = movenext.run("for (int i = 0; i < 864; i++) await Task.Delay(1000);", limits=A_HUNDREDTH)
    assert (run.outcome, run.elapsed_ms, run.trace[-1].time) == ("completed", 864_000, 864_000)


def test_an_endless_loop_of_awaits_ends_alike_with_and_without_a_trace():
    for awaited in ("Task.Delay(1000)", "Task.Yield()"):
        run = movenext.run(f"while (true) await {awaited};", limits=A_HUNDREDTH)
        assert run.ending.limit == run.snippet.replay(run.entry, "").ending.limit == "steps"


def test_text_leaves_the_run_as_whole_characters():
    run = movenext.run('Console.Write("😀"); throw new Exception("😀" + "😀"[0]);')
    assert (run.stdout, run.ending.message) == ("😀", "😀\ufffd")


def test_a_finished_run_is_freed():
    def worlds():
        gc.collect()
        return sum(type(each) is World for each in gc.get_objects())

    before = worlds()
    movenext.explore("await Task.WhenAll(Task.Run(() => 1), Task.Run(() => 2));")
    assert worlds() <= before
