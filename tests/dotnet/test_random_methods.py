"""A thousand random async methods print the same three ways: source on .NET, lowered on .NET, and interpreted."""

import pytest

import movenext
from tests.generated.random_programs import SAMPLE_OUTPUT, program, sample

pytestmark = pytest.mark.dotnet

METHODS_PER_PROGRAM = 50
PROGRAMS_PER_BATCH = 5


@pytest.mark.parametrize("batch", range(4))
def test_random_methods_agree(dotnet, batch):
    seeds = range(batch * PROGRAMS_PER_BATCH, (batch + 1) * PROGRAMS_PER_BATCH)
    sources = [program(seed, METHODS_PER_PROGRAM) for seed in seeds]
    is_debug = batch == 3
    results = dotnet.run_all(sources + [movenext.lower(source, debug=is_debug).text for source in sources])

    for source, original, lowered in zip(sources, results[: len(sources)], results[len(sources) :], strict=True):
        assert (original.errors, original.exception) == ([], None)
        expected = original.stdout.splitlines()
        assert len(expected) == METHODS_PER_PROGRAM
        assert lowered.errors == []
        assert lowered.stdout.splitlines() == expected
        assert movenext.run(source, debug=is_debug).stdout.splitlines() == expected


def test_the_recorded_sample_is_what_dotnet_prints(dotnet):
    (result,) = dotnet.run_all([sample()])
    assert result.stdout == SAMPLE_OUTPUT.read_text("utf-8")
