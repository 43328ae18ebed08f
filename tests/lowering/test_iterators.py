"""A plain iterator calls its `finally` blocks, and an async one resumes to run them. Each checks the other."""

import random
from itertools import count

import pytest

import movenext

PROGRAM = """
for (int most = 0; most < 5; most++)
{
    int taken = 0;
    try { AWAIT foreach (var n in new Source().Items()) { Console.Write($"[{n}]"); if (++taken == most) break; } }
    catch (Exception e) { Console.Write(e.Message); }
    Console.WriteLine();
}
class Source
{
    int tests;
    bool Test() => tests++ % 3 != 1;
    public KIND<int> Items() { int total = 0; BODY yield return total; }
}
"""


def body(seed):
    choose, numbers = random.Random(seed), count()

    def block(depth, in_loop):
        return "{ " + " ".join(statement(depth - 1, in_loop) for _ in range(choose.randint(1, 3))) + " }"

    def statement(depth, in_loop):
        n = next(numbers)
        exits = ["yield break;", f'throw new Exception("!{n}");', *["break;", "continue;"] * in_loop]
        simple = [f"yield return {n};", f"Console.Write(total += {n});", f"if (!Test()) {choose.choice(exits)}"]
        if depth == 0:
            return choose.choice(simple)
        cleanup = f'finally {{ Console.Write($"f{n}:{{total}}"); }}'
        return choose.choice(
            [
                lambda: f"try {block(depth, in_loop)} {cleanup}",
                lambda: f"try {block(depth, in_loop)} {cleanup}",
                lambda: f"if (Test()) {block(depth, in_loop)} else {block(depth, in_loop)}",
                lambda: f"for (int i{n} = 0; i{n} < 2; i{n}++) {block(depth, True)}",
                lambda: f"foreach (var x{n} in new List<int> {{ 1, 2 }}) {block(depth, True)}",
                lambda: f"switch (tests % 2) {{ case 0: {block(depth, in_loop)} break; }}",
                lambda: choose.choice(simple),
            ]
        )()

    return block(4, False)


@pytest.mark.parametrize("seed", range(10))
def test_a_random_iterator_behaves_like_its_async_twin_and_its_printed_form(seed):
    source = PROGRAM.replace("BODY", body(seed))
    plain = source.replace("AWAIT", "").replace("KIND", "IEnumerable")
    expected = movenext.run(source.replace("AWAIT", "await").replace("KIND", "async IAsyncEnumerable")).stdout
    assert expected.count("\n") == 5
    assert movenext.run(plain, debug=bool(seed % 2)).stdout == expected
    assert movenext.run(movenext.lower(plain).text).stdout == expected
