import pytest

from tests.cli.mutations import how_it_ends


def test_a_mutant_gives_a_result_or_an_error_that_is_not_ours():
    endings = {how_it_ends(seed) for seed in range(60)}
    assert endings >= {"syntax", "semantic", "completed"}


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (
            "class C { static Count count; static void Main() => Console.Write(Interlocked.Increment(ref count)); }",
            "1",
        ),
        ("int Five(ref int a) => a * 0 + 5; Console.Write(Five(ref undeclared));", "‹undeclared * 0 + 5›"),
        (
            "Console.Write(new Failure(1, 2).Data.Count); Log(); partial class Failure(string text) : Exception(text);",
            "‹Failure.Data.Count›",
        ),
    ],
)
def test_faults_that_mutants_found(movenext, source, printed):
    assert movenext("run", source=source).stdout == printed
