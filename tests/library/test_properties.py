"""Properties of formatting, parsing, sorting and keys."""

import struct
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from movenext.library.collections.sorting import binary_search, introsort
from movenext.library.collections.tables import HashTable, SortedTable
from movenext.library.system.date_parsing import read_date
from movenext.library.system.date_text import date_text
from movenext.library.system.number_parsing import parse_number
from movenext.library.system.timespan import DAY, TimeSpan, parse, span_text
from movenext.semantics import core
from movenext.values.equality import compare, equals, hash_code, key_of
from movenext.values.exceptions import FORMAT, OVERFLOW, Thrown
from movenext.values.numbers import BoxedInt, Char, Long, Single
from movenext.values.text import to_text

pytestmark = pytest.mark.usefixtures("strand")
quick = settings(max_examples=150, derandomize=True, deadline=None)

small = st.integers(0, 3)
primitives = st.one_of(
    *(small.map(kind) for kind in (int, BoxedInt, Long, Char, float, Decimal, str, bool, TimeSpan)),
    st.just(float("nan")),
    st.none(),
)
numbers = st.one_of(
    st.integers(-(2**31), 2**31 - 1),
    st.floats(),
    st.floats(width=32).map(Single),
    st.decimals(-(10**20), 10**20, places=6),
)


@quick
@given(st.floats(allow_nan=False))
def test_a_double_reads_back_from_its_text(number):
    assert struct.pack("d", parse_number(core.DOUBLE, to_text(number))) == struct.pack("d", number)


@quick
@given(st.floats(allow_nan=False, width=32))
def test_a_float_reads_back_from_its_text(number):
    assert parse_number(core.FLOAT, to_text(Single(number))) == number


@quick
@given(numbers, st.text("0#.,%;eE+-'\"\\GFNXx2", max_size=6))
def test_any_format_gives_text_or_a_format_exception(number, format):
    try:
        assert isinstance(to_text(number, format), str)
    except Thrown as thrown:
        assert thrown.exception.type == FORMAT


@quick
@given(
    st.sampled_from([core.BYTE, core.INT, core.DOUBLE, core.DECIMAL]),
    st.text("019.,eE+-() ", max_size=8),
    st.integers(0, 1024),
)
def test_any_text_gives_a_number_or_what_dotnet_throws(type, text, styles):
    try:
        assert isinstance(parse_number(type, text, styles), int | float | Decimal)
    except Thrown as thrown:
        assert thrown.exception.type in (FORMAT, OVERFLOW)


@quick
@given(st.integers(-(2**63), 2**63 - 1))
def test_a_time_span_reads_back_from_its_text(ticks):
    assert parse(span_text(TimeSpan(ticks), None), None).ticks == ticks


@quick
@given(st.integers(0, 3_652_059 * DAY - 1))
def test_a_date_reads_back_from_its_round_trip_format(ticks):
    assert read_date(date_text(ticks, "o", 0, "Z")) == (ticks, 0)


@quick
@given(primitives, primitives)
def test_keys_and_hash_codes_agree_with_equality(left, right):
    assert (key_of(left) == key_of(right)) == equals(left, right)
    assert not equals(left, right) or hash_code(left) == hash_code(right)


@quick
@given(st.lists(st.integers(0, 30), max_size=80))
def test_introsort_sorts_and_binary_search_finds(items):
    ordered = introsort([*items], lambda left, right: left - right)
    assert ordered == sorted(items)
    assert all(ordered[binary_search(ordered, item, compare)] == item for item in items)


def test_introsort_survives_input_that_defeats_quicksort():
    """The comparison settles each item's value only when it must, to make every pivot a bad one."""
    size = 200
    values, candidate = {}, [None]

    def adversary(left, right):
        if left not in values and right not in values:
            values[left if left == candidate[0] else right] = len(values)
        candidate[0] = left if left not in values else right if right not in values else candidate[0]
        return values.get(left, size) - values.get(right, size)

    ordered = [values.get(item, size) for item in introsort([*range(size)], adversary)]
    assert ordered == sorted(ordered)


@quick
@given(st.sampled_from([HashTable, SortedTable]), st.lists(st.tuples(st.booleans(), st.integers(0, 8))))
def test_a_table_holds_what_a_dict_would(kind, changes):
    table, model = kind(), {}
    for step, (is_put, key) in enumerate(changes):
        if is_put:
            table.put(key, step)
            model[key] = step
        else:
            assert (table.remove(key) is None) == (model.pop(key, None) is None)
    assert dict(filter(None, table.entries)) == model
    assert table.count == len(model)
