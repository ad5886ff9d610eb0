from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubelings.kube.quantity import format_amount, parse_quantity


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1500m", "3/2"),
        (0.1, "1/10"),
        (1e-07, "1/10000000"),
        (2, 2),
        (".5", "1/2"),
        ("+1.", 1),
        ("-1k", -1000),
        ("250u", "1/4000"),
        ("3n", "3/1000000000"),
        ("128M", 128_000_000),
        ("128Mi", 134_217_728),
        ("1.5Gi", 1_610_612_736),
        ("1E", 10**18),
        ("1E3", 1000),
        ("1Ei", 2**60),
        ("15e-1", "3/2"),
    ],
)
def test_every_spelling_is_read_exactly(text, value):
    assert parse_quantity(text) == Fraction(value)


@pytest.mark.parametrize(
    "junk", ["", "Mi", "1K", "1mi", "1 Gi", "1GB", "1e", "1e3k", "1_0", "1/2", "٣", "1e999999999"]
)
def test_junk_is_refused_by_name(junk):
    with pytest.raises(ValueError, match="is not a quantity"):
        parse_quantity(junk)


@given(st.text("0123456789.+-eEinumkKMGTP _", max_size=12) | st.text() | st.floats())
def test_any_input_is_a_number_or_a_plain_refusal(text):
    try:
        assert isinstance(parse_quantity(text), Fraction)
    except ValueError as error:
        assert "is not a quantity" in str(error)


@given(st.integers(0, 2**40), st.sampled_from([1, 1000, 1024, 2**20]))
def test_a_formatted_amount_reads_back_and_is_never_rounded_up(count, unit):
    amount = count * unit
    assert parse_quantity(format_amount("cpu", amount)) * 1000 == amount
    assert parse_quantity(format_amount("memory", amount)) == amount
    rounded = parse_quantity(format_amount("memory", amount, round_down=True))
    assert amount * Fraction(99, 100) <= rounded <= amount
