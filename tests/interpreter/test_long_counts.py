"""A loop that counts is quick, as on .NET, while a spin-wait still gets to the end of its wait."""

import movenext


def test_a_long_count_beats_a_timeout():
    source = """
        var work = Task.Run(() => { long sum = 0; for (int i = 0; i < 1_000_000; i++) sum += i; return sum; });
        Console.WriteLine(await work.WaitAsync(TimeSpan.FromMilliseconds(50)));"""
    assert movenext.run(source).outcome == "completed"


def test_a_count_inside_a_spin_wait_does_not_hold_back_the_clock():
    source = """
        var stop = new CancellationTokenSource(2000);
        await Task.Run(() => { while (!stop.IsCancellationRequested) for (int i = 0; i < 100_000; i++) { } });"""
    assert movenext.run(source).outcome == "completed"
