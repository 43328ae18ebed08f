"""The recorded cases. tests/cases/README.md says where each folder's answers come from."""

import json
import re
import statistics
from pathlib import Path

import pytest

import movenext
from movenext.pipeline import Snippet

CASES = Path(__file__).parent / "cases"
PROGRAMS = ("lowering", "language", "library", "runtime", "iterators")


def cases(*folders):
    paths = [path for folder in folders for path in sorted((CASES / folder).glob("*.cs"))]
    assert paths
    return pytest.mark.parametrize("case", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


def read(case):
    return case.read_text("utf-8-sig"), json.loads(case.with_suffix(".json").read_text("utf-8"))


def ending(answer):
    return answer["outcome"].replace("hang", "deadlock"), answer.get("exception")


@pytest.mark.parametrize("debug", [False, True], ids=["release", "debug"])
@cases(*PROGRAMS)
def test_a_program_behaves_as_on_dotnet(case, debug):
    source, expected = read(case)
    run = movenext.run(source, host=expected["host"], debug=debug)
    assert run.stdout == expected["stdout"]
    assert (run.outcome, run.exception) == ending(expected)


@cases(*PROGRAMS)
def test_the_printed_lowering_runs_like_its_source(case):
    source, expected = read(case)
    text = movenext.lower(source).text
    assert movenext.lower(text).machines == []
    run = movenext.run(text, host=expected["host"])
    assert run.stdout == expected["stdout"]
    assert (run.outcome, run.exception) == ending(expected)


def comparable(name):
    """Without what we leave open: the numbers of locals and closures, `?` and the names in a tuple."""
    name = re.sub(r"(5__|8__|b__|\||DisplayClass|AnonymousType)[\d_]+", r"\1", name).replace("?", "")
    return re.sub(r"(?<=[\w>\])]) \w+(?=[,)])", "", name)


def shape(name, kind, fields):
    lasting = {field: type for field, type in fields.items() if not re.fullmatch(r"<>(7__wrap|s__)\d+", field)}
    return comparable(name), kind, sorted((comparable(field), comparable(type)) for field, type in lasting.items())


@cases(*PROGRAMS)
def test_the_machines_are_roslyns(case):
    source, expected = read(case)
    machines = movenext.lower(source, names="roslyn").machines
    # Plain iterators were not recorded for every case.
    compared = [m for m in machines if "iterators" in expected or "<>t__builder" in m.fields]
    recorded = expected["machines"] + expected.get("iterators", [])
    assert sorted(shape(m.name, m.kind, m.fields) for m in compared) == sorted(shape(**m) for m in recorded)


@cases("errors")
def test_what_roslyn_refuses_is_refused_at_the_same_line(case):
    source, expected = read(case)
    with pytest.raises(movenext.SourceError) as raised:
        movenext.run(source, host="console")
    first = raised.value.diagnostics[0]
    assert first.cause in ("syntax", "semantic")
    assert first.line in [each["line"] for each in expected["errors"]]


@cases("pasted")
def test_a_paste_gets_the_right_explanation(case):
    source, expected = read(case)
    host = expected["host"] if expected["give_host"] else None
    explanation = movenext.explain(source, host=host, entry=expected.get("entry"))
    run = explanation.run
    assert run.host == expected["host"]
    assert "framework" not in expected or Snippet(source).framework.name == expected["framework"]
    assert (run.outcome, run.exception) == ending(expected)
    assert run.stdout == expected.get("stdout", run.stdout)
    assert [finding.id for finding in explanation.findings] == expected["findings"]
    assert not expected.get(f"not_{explanation.answer}")
    assert explanation.answer == "clear" or not expected.get("clean")
    assert all(finding.fixes or finding.advice for finding in explanation.findings)
    fixes = [fix for finding in explanation.findings for fix in finding.fixes]
    assert [fix.outcome for fix in fixes] == [movenext.run(fix.source, host=run.host).outcome for fix in fixes]
    if "context-deadlock" in expected["findings"] and expected.get("checked"):
        assert "completed" in [fix.outcome for fix in fixes]


@cases("races")
def test_the_search_finds_every_result_and_no_other(case):
    source, expected = read(case)
    found = movenext.explore(source, host=expected["host"], seconds=120)
    results = {(run.outcome, run.exception, run.stdout) for run in found.results}
    assert results == {(*ending(result), result["stdout"]) for result in expected["results"]}
    assert found.exhaustive


@pytest.mark.parametrize("cores", ["2", "8"])
@cases("load")
def test_the_pool_under_load_is_close_to_dotnets(case, cores):
    source, expected = read(case)
    printed = dict(re.findall(r"(\w+)=(\d+)", movenext.run(source, host="console", cores=int(cores)).stdout))
    runs = expected["runs"][cores]
    for figure in runs[0]:
        real = statistics.median(run[figure] for run in runs)
        slack = 3 if figure == "peak_threads" else 100
        assert int(printed[figure]) == pytest.approx(real, rel=expected["tolerance"], abs=slack), figure
