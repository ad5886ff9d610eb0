import pytest

from kubelings.addons.gpu import cards, faults, judge, override, scrape
from kubelings.addons.gpu.faults import Fault, Outage
from kubelings.addons.gpu.override import MalformedOverride, Override
from kubelings.addons.gpu.vendors import AMD, NVIDIA, TRACKED_XIDS, VENDORS, XID_METRIC
from kubelings.addons.pod.process import parse_duration


def found_in(text, changes=None):
    tracked = (changes or Override()).tracked(VENDORS.values())
    return judge.findings(scrape.samples(text), tracked)


def test_the_default_sets_have_the_published_sizes():
    assert (len(NVIDIA.tracked), len(TRACKED_XIDS), len(AMD.tracked)) == (5, 82, 20)


@pytest.mark.parametrize("vendor", VENDORS.values(), ids=VENDORS)
def test_each_tracked_metric_on_one_card_fails_the_node_and_is_named(vendor):
    assert found_in(cards.render(vendor, "n", [])) == []
    for metric in vendor.tracked:
        text = cards.render(vendor, "n", [Fault(2, metric, 48)])
        [finding] = found_in(text)
        assert (finding.card, finding.value) == ("2", 48)
        assert finding.metric == (metric if vendor is NVIDIA else f"amd_{metric.lower()}")
        assert judge.vendors_in(scrape.samples(text)) == [vendor]


def test_an_xid_is_a_code_and_not_a_count():
    fatal = {code for code in range(200) if found_in(f"{XID_METRIC} {code}")}
    assert fatal == TRACKED_XIDS
    assert {48, 64, 74, 79, 95, 109, 119} <= fatal
    assert not {0, 13, 31, 43, 45, 63, 92, 94} & fatal
    assert not found_in(f'{XID_METRIC}{{err_code="79"}} 31', Override(additional=(XID_METRIC,)))


@pytest.mark.parametrize(
    ("line", "is_fault"),
    [
        ("gpu_ecc_uncorrect_umc 1", True),
        ("amd_gpu_ecc_uncorrect_total 255", True),
        ("# TYPE DCGM_FI_DEV_RETIRED_DBE counter\nDCGM_FI_DEV_RETIRED_DBE 1", True),
        ("amd_amd_gpu_ecc_uncorrect_umc 1", False),
        ("gpu_ecc_uncorrect_umc_extra 1", False),
        ("amd_gpu_ecc_correct_umc 7", False),
        ("DCGM_FI_DEV_RETIRED_DBE NaN", False),
        ("DCGM_FI_DEV_RETIRED_DBE -1", False),
        ("DCGM_FI_DEV_RETIRED_DBE 2147483631", True),
        ("DCGM_FI_DEV_RETIRED_DBE 2147483635", False),
        ("DCGM_FI_DEV_RETIRED_DBE 9223372036854775794", False),
        ("DCGM_FI_DEV_RETIRED_DBE 140737488355328.000000", False),
    ],
)
def test_names_match_whole_and_blank_markers_are_ignored(line, is_fault):
    assert bool(found_in(line)) == is_fault


def test_a_name_in_both_lists_is_disabled():
    changes = override.in_file("additionalMetrics: [a_b, GPU_HEALTH]\ndisabledMetrics: [amd_A_B]")
    assert [f.metric for f in found_in("a_b 1\namd_gpu_health 1", changes)] == ["amd_gpu_health"]


def test_an_override_file_may_be_the_config_maps_manifest():
    manifest = "kind: ConfigMap\ndata:\n  metrics.yaml: |\n    disabledMetrics: [x]\n"
    assert override.in_file(manifest) == Override(disabled=("x",))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("additionalMetrics: [a", "not valid YAML at line 1"),
        ("additionalMetrics:\n\t- a", "not valid YAML at line 2"),
        ("- a", "must be a mapping"),
        ("additionalMetric: [a]", "'additionalMetric' is neither"),
        ("disabledMetrics: a", "must be a list"),
        ("disabledMetrics: [1]", "must be a list"),
        ("disabledMetrics: [a b]", "not a metric name"),
        ("disabledMetrics: [a]\ndisabledMetrics: [b]", "given twice"),
        ("disabledMetrics: [2026-13-45]", "not valid YAML"),
        pytest.param("- " * 2000, "not valid YAML", id="deep"),
        pytest.param("#" * 70_000, "over 64 KiB", id="long"),
    ],
)
def test_a_malformed_override_says_what_is_wrong(text, problem):
    with pytest.raises(MalformedOverride, match=problem):
        override.in_config_map({"data": {override.KEY: text}})


def test_an_override_under_the_wrong_key_is_malformed():
    with pytest.raises(MalformedOverride, match=r"metrics\.yaml"):
        override.in_config_map({"data": {"override.yaml": "disabledMetrics: [a]"}})


def test_faults_survive_being_stored():
    stored = [
        Fault(0, "m", 0),
        Fault(3, XID_METRIC, 79, lasting=True),
        Fault(1, "", 0, Outage.HANG),
    ]
    assert faults.on_node({"data": {"n": faults.encode(stored)}}, "n") == stored


@pytest.mark.parametrize(
    "entries",
    ["[{}]", '[{"card": 9, "metric": "m"}]', '[{"card": 0, "metric": "m", "value": NaN}]', "3"],
)
def test_faults_edited_into_nonsense_are_refused(entries):
    with pytest.raises(faults.UnreadableFaults):
        faults.on_node({"data": {"n": f'{{"version": 1, "faults": {entries}}}'}}, "n")


@pytest.mark.parametrize(
    ("duration", "expected"),
    [("1m30s", 90), ("250ms", 0.25), ("1.5h", 5400), ("5", 30), ("0s", 30), ("-1s", 30), ("", 30)],
)
def test_a_bad_or_non_positive_duration_falls_back_to_the_default(duration, expected):
    assert parse_duration(duration, 30) == expected
