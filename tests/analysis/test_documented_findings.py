import re
from pathlib import Path

import pytest

import movenext
from movenext.analysis.findings import DETECTORS

PAGE = (Path(__file__).parents[2] / "docs" / "findings.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"^### (\S+)\n\n```csharp\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL))


def explained(id):
    return movenext.explain(EXAMPLES[id], library=id == "captures-context")


def test_every_finding_is_documented():
    assert sorted(EXAMPLES) == sorted(DETECTORS)


@pytest.mark.parametrize("id", EXAMPLES)
def test_example_gives_its_finding_and_no_other(id):
    assert [finding.id for finding in explained(id).findings] == [id]


@pytest.mark.parametrize("id", sorted(set(EXAMPLES) - {"wait-cycle"}))
def test_best_fix_raises_no_new_complaint(id):
    explanation = explained(id)
    fixed = movenext.explain(explanation.findings[0].fixes[0].source, explanation.run.host, id == "captures-context")
    assert fixed.findings == []
