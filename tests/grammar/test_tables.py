import logging
import re

import lark
import pytest

from movenext.grammar import generation, tables
from movenext.grammar.builders import BUILDERS
from movenext.platform import cache

# In each, shifting is what C# does.
ALLOWED_CONFLICTS = {
    "embedded_statement": "ELSE",  # `else` belongs to the nearest `if`
    "operand": "AMPERSAND CIRCUMFLEX MINUS PLUS STAR",  # `a..^1` is one range
    "primary": "LPAR",  # `default(T)` is not a call
    "query_body": "INTO",  # `into` continues the nearest query
}


def test_shift_reduce_conflicts_are_the_known_ones(caplog):
    with caplog.at_level(logging.DEBUG, lark.logger.name):
        generation.build_lark()
    conflicts = set(re.findall(r"conflict for terminal (\w+).*\n.* \* <(\w+)", caplog.text))
    assert conflicts == {
        (terminal, rule) for rule, terminals in ALLOWED_CONFLICTS.items() for terminal in terminals.split()
    }


def test_every_rule_has_its_builder():
    assert {production.builder for production in tables.load_tables().productions} - {None} <= set(BUILDERS)


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """As after an edit of the grammar, with an empty cache. Counts how often the tables are built."""
    built = tables.load_tables()
    calls = []
    monkeypatch.setattr(cache.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(tables, "_file_name", lambda: "edited.tables")
    monkeypatch.setattr(generation, "build_tables", lambda: calls.append(1) or built)
    return calls


def test_tables_are_built_once(builds):
    assert tables.load_tables() == tables.load_tables()
    assert len(builds) == 1


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-9] + bytes(9)])
def test_a_damaged_cache_is_replaced(builds, tmp_path, damage):
    good = tables.load_tables()
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert tables.load_tables() == tables.load_tables() == good
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_is_done_without(builds, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert tables.load_tables() == tables.load_tables()
    assert len(builds) == 2


def test_tables_beside_the_grammar_need_no_cache(builds, tmp_path, monkeypatch):
    tables.write_tables(tmp_path)
    monkeypatch.setattr(tables, "GRAMMAR", tmp_path / "csharp.lark")
    assert tables.load_tables().productions
    assert len(builds) == 1 and not (tmp_path / "cache").exists()
