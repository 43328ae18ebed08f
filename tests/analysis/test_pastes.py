"""Each paste ends in `// expect: OUTCOME ID...`. The labels are model-labelled."""

from pathlib import Path

import pytest

import movenext

PASTES = sorted((Path(__file__).parent / "pastes").glob("*.cs"))


@pytest.mark.parametrize("path", PASTES, ids=lambda path: path.stem)
def test_paste_gets_its_findings_and_fixes_that_hold(path):
    source = path.read_text("utf-8")
    outcome, *ids = source.rpartition("// expect:")[2].split()
    explanation = movenext.explain(source)
    assert (explanation.run.outcome, [finding.id for finding in explanation.findings]) == (outcome, ids)
    for finding in explanation.findings:
        assert finding.fixes or finding.advice
        for fix in finding.fixes:
            assert fix.outcome == movenext.run(fix.source, host=explanation.run.host).outcome
