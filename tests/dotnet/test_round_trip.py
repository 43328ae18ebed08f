"""The lowered form of each recorded program compiles on Roslyn, and behaves as its source did."""

import json
from pathlib import Path

import pytest

import movenext
from movenext.pipeline import Snippet

pytestmark = pytest.mark.dotnet

CASES = Path(__file__).parents[1] / "cases"
SAMPLE_SIZE = 16


def recorded(*folders):
    paths = (path for folder in folders for path in sorted((CASES / folder).glob("*.json")))
    answers = {path: json.loads(path.read_text("utf-8")) for path in paths}
    # A plain process has no UI thread, and would never end a hang.
    return {path: a for path, a in answers.items() if a["host"] == "console" and a["outcome"] != "hang"}


def check_round_trip(dotnet, answers, debug=False):
    assert answers
    sources = [path.with_suffix(".cs").read_text("utf-8-sig") for path in answers]
    results = dotnet.run_all([movenext.lower(source, debug=debug).text for source in sources])

    got = {path.stem: (r.errors, r.stdout, r.exception) for path, r in zip(answers, results, strict=True)}
    assert got == {path.stem: ([], answer["stdout"], answer.get("exception")) for path, answer in answers.items()}


@pytest.mark.parametrize(
    ("folder", "debug"),
    [
        ("lowering", False),
        ("lowering", True),
        ("iterators", False),
        ("iterators", True),
        ("language", False),
        ("runtime", False),
    ],
)
def test_lowered_programs_behave_like_their_sources(dotnet, folder, debug):
    check_round_trip(dotnet, recorded(folder), debug)


def test_a_sample_of_lowered_programs(dotnet):
    """What CI runs. Under emulation, a program that races two timers may print otherwise, so none here has two."""
    answers = recorded("lowering", "iterators")
    steady = [path for path in answers if path.with_suffix(".cs").read_text("utf-8-sig").count("Task.Delay") < 2]
    chosen = [*steady[:: len(steady) // SAMPLE_SIZE], CASES / "iterators" / "leaving-a-try.json"]
    check_round_trip(dotnet, {path: answers[path] for path in chosen})


def test_the_code_after_each_pass_behaves_like_its_source(dotnet):
    names = ["await-in-try-catch-finally", "await-using", "filter-with-awaiting-catch", "rethrow-after-await"]
    expected, texts = [], []
    for name in names:
        case = CASES / "lowering" / f"{name}.cs"
        for _, printed in Snippet(case.read_text("utf-8")).print_passes("legal", False, None):
            texts.append(printed.text)
            expected.append(([], json.loads(case.with_suffix(".json").read_text("utf-8"))["stdout"]))
    assert [(result.errors, result.stdout) for result in dotnet.run_all(texts)] == expected
