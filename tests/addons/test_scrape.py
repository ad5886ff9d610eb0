import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from kubelings.addons.gpu import cards, judge, override, scrape
from kubelings.addons.gpu.faults import Fault
from kubelings.addons.gpu.vendors import VENDORS

names = st.from_regex(r"[A-Za-z_][A-Za-z0-9_]{0,12}", fullmatch=True)
label_values = st.text(st.sampled_from('ab ,={}#"\\\n\té\u2028') | st.characters(codec="utf-8"))
series = st.tuples(names, st.dictionaries(names, label_values, max_size=4), st.floats())
debris = st.text(st.sampled_from('a_1 {}=",\\#.e+-\r\t\n'), max_size=60) | st.text(max_size=30)


def line_for(name, labels, value, comma=","):
    def escape(text):
        return text.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n")

    pairs = comma.join(f'{key}="{escape(text)}"' for key, text in labels.items())
    return f"{name}{{{pairs}}} {value!r}" if labels else f"{name} {value!r}"


def read(text):
    return [(each.name, each.labels, repr(each.value)) for each in scrape.samples(text)]


@given(st.lists(series, max_size=4), st.sampled_from([",", ", "]), st.sampled_from(["\n", "\r\n"]))
def test_whatever_is_written_is_read_back(written, comma, newline):
    text = newline.join(line_for(*each, comma) for each in written)
    assert read(text) == [(name, labels, repr(value)) for name, labels, value in written]


@given(debris, debris)
def test_debris_never_hides_a_fault_on_another_line(before, after):
    text = f'{before}\nDCGM_FI_DEV_XID_ERRORS{{gpu="2"}} 79\n{after}'
    found = judge.findings(scrape.samples(text), override.Override().tracked(VENDORS.values()))
    assert found == [judge.FaultyReading("2", "DCGM_FI_DEV_XID_ERRORS", 79)]


@given(series, st.data())
def test_a_damaged_line_gives_at_most_one_well_formed_sample(written, data):
    line = line_for(*written)
    cut = data.draw(st.integers(0, len(line)))
    damaged = line[:cut] + data.draw(debris).replace("\n", "") + line[cut + 1 :]
    found = read(damaged)
    assert len(found) <= 1
    assert all(scrape.METRIC_NAME.fullmatch(name) for name, _, _ in found)


@pytest.mark.timeout(60)
@pytest.mark.parametrize("piece", ['a="', "a", " ", "1", '\\"', "{", "a=", "\n", "#"])
def test_a_huge_odd_line_is_read_in_linear_time(piece):
    filler = piece * 200_000
    for text in (filler, f"m{{{filler}", f"m{{{filler}}} 1", f"m {filler}x"):
        assert len(read(text)) <= 1
        assert scrape.is_scrape(text) in (True, False)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("m_x 1 1700000000000", 1),
        ('m_x{a="b",} 1e+06', 1e6),
        ('m_x {a="b"}\t+Inf', math.inf),
        ('m_x{a="b"} 2 # {trace="c"} 1', 2),
        ("\ufeffm_x .5", 0.5),
    ],
)
def test_the_formats_rarer_spellings_are_read(line, value):
    assert [each.value for each in scrape.samples(line)] == [value]


@pytest.mark.parametrize("line", ["m_x", "m_x one", "m_x 1_0", 'm_x{a="b} 1', "# m_x 1", "m_x1"])
def test_a_line_that_is_no_sample_is_passed_over(line):
    assert read(line) == []


@pytest.mark.parametrize("vendor", VENDORS.values(), ids=VENDORS)
def test_the_prometheus_library_reads_the_same_from_our_exporter(vendor):
    text = cards.render(vendor, "worker-2", [Fault(1, vendor.tracked[0], 45), Fault(2, "x", 2e7)])
    theirs = [
        (each.name.removesuffix("_total"), each.labels, each.value)
        for family in text_string_to_metric_families(text)
        for each in family.samples
    ]
    ours = [(s.name.removesuffix("_total"), s.labels, s.value) for s in scrape.samples(text)]
    assert ours == theirs
    assert len(ours) == sum(not line.startswith("#") for line in text.splitlines())


@pytest.mark.parametrize(
    "text", ["", "error 404", "<html>\n<p>Sign in</p>", '{"gpu_health": 1}', "\0\1\2", "# Notes"]
)
def test_what_is_not_a_scrape_is_told_apart(text):
    assert not scrape.is_scrape(text)
