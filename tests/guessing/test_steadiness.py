"""What changes nothing about a program changes nothing about its answer."""

import json
import re
from pathlib import Path

from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st

import movenext
from movenext import syntax

CASES = Path(__file__).parents[1] / "cases"
PASTES = sorted((CASES / "pasted").glob("*.cs"))
# Words that a table of names would take for a meaning.
WORDS = ["Qq", "Check", "Stop", "IsPending", "db", "label", "timeout", "cancel", "tasks", "Error", "client", "worker"]
DECLARATIONS = (syntax.Declarator, syntax.Parameter, syntax.MethodDeclaration, syntax.LocalFunction)


def verdict(source, host):
    explanation = movenext.explain(source, host=host)
    run, coverage = explanation.run, explanation.coverage
    ids = sorted(finding.id for finding in explanation.findings)
    return explanation.answer, run.outcome, run.exception, ids, coverage.reached, coverage.total


def declared_names(source):
    """But for those that are part of a contract: with the language, a framework, or a type that is not declared."""
    nodes = list(syntax.walk(movenext.parse(source)))
    members = [node for node in nodes if isinstance(node, syntax.MethodDeclaration | syntax.LocalFunction)]
    visible = {node.name for node in members if {"public", "protected", "override"} & set(node.modifiers)}
    names = {node.name for node in nodes if isinstance(node, DECLARATIONS)} - visible - {"Main", "_", ""}
    is_a_contract = r"\.{0}\b|\b{0}\s*:|\b{0}\s*\(\s*(object|\))[^;=]*\)?\s*\{{"
    return sorted(name for name in names if "_" not in name[1:] and not re.search(is_a_contract.format(name), source))


def renamed(source, words):
    for number, name in enumerate(declared_names(source)):
        source = re.sub(rf"\b{name}\b", f"{words[number % len(words)]}{number}x", source)
    return source


def commented(source, words):
    return re.sub(r";$", f"; // {' '.join(words)} break Cancel Skip(1) Dispose", source, flags=re.MULTILINE)


def reformatted(source, words):
    return re.sub(r"^[ \t]*", lambda _: "\n" + "\t" * len(words), source, flags=re.MULTILINE)


@seed(14)
@settings(max_examples=60, deadline=None, database=None)
@given(
    st.sampled_from(PASTES),
    st.sampled_from([renamed, commented, reformatted]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4),
)
def test_names_comments_and_layout_change_no_answer(path, change, words):
    source, host = path.read_text("utf-8-sig"), json.loads(path.with_suffix(".json").read_text("utf-8"))["host"]
    assume(not movenext.parse(source).paste.notes)
    assert verdict(change(source, words), host) == verdict(source, host)
