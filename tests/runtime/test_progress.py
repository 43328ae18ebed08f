"""How much modeled time a long loop takes."""

import pytest

import movenext

TURNS = 800_000


def elapsed_ms(loop):
    return movenext.run(
        f"int i = 0, sum = 0; {loop} void Add(int n) {{ for (int j = 0; j < n; j++) sum++; }}"
    ).elapsed_ms


@pytest.mark.parametrize(
    "loop",
    [
        f"for (; i < {TURNS}; i++) sum++;",
        f"while (i < {TURNS}) i++;",
        f"while (i++ != {TURNS}) sum++;",
        f"do i--; while (i > -{TURNS} && sum == 0);",
        f"for (; i < 1000; i++) Add({TURNS // 1000});",
    ],
)
def test_a_loop_that_counts_to_its_end_takes_little_time(loop):
    assert 20 <= elapsed_ms(loop) <= 25


def test_a_loop_that_may_be_a_spin_wait_takes_ever_longer():
    assert elapsed_ms(f"while (true) if (++i == {TURNS}) break;") > 100


@pytest.mark.parametrize(
    "loop",
    [
        "while (!stop.IsCancellationRequested) Add(100);",
        "for (; i < int.MaxValue && !stop.IsCancellationRequested; i++) { }",
    ],
)
def test_a_loop_whose_end_is_out_of_reach_lets_its_timeout_come(loop):
    assert 500 <= elapsed_ms(f"var stop = new CancellationTokenSource(500); {loop}") < 600
