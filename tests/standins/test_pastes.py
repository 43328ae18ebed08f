"""Fragments in the shapes that people paste. The last line of each gives its model-labelled host and outcome."""

from pathlib import Path

import pytest

import movenext

PASTES = sorted((Path(__file__).parent / "pastes").glob("*.cs"))


@pytest.mark.parametrize("paste", PASTES, ids=lambda path: path.stem)
def test_paste_gets_its_host_and_outcome(paste):
    source = paste.read_text("utf-8")
    run = movenext.run(source)
    assert [run.host, run.outcome, *filter(None, [run.exception])] == source.rpartition("// expect:")[2].split()
