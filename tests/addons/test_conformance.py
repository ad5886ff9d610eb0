"""The behaviour of node-readiness-controller v0.5.0, against a real API server.

The schema and continuous mode are here; test_conformance_lifecycle.py has the rest.
Left out are its optional webhook, its metrics, and `conditionPolicy`, which is unreleased.
"""

import pytest

from kubelings.addons.readiness.rule import FINALIZER
from kubelings.kube.api import ApiError
from kubelings.kube.objects import name_of
from kubelings.kube.resources import RULES
from tests.addons.rig import rule_object
from tests.addons.rule_lab import BOOTSTRAP, TAINT, needing, reasons
from tests.harness import eventually


@pytest.mark.parametrize("name", ["plain", "a_b.c-d", "Up-9", "x" * 63])
def test_a_well_formed_taint_key_is_accepted(lab, name):
    taint = TAINT | {"key": f"readiness.k8s.io/{name}"}
    assert lab.api.apply(rule_object("r", taint=taint), dry_run=True)["spec"]["taint"] == taint


@pytest.mark.parametrize(
    "key",
    [
        "example.com/a",
        *(f"readiness.k8s.io/{name}" for name in ["a/b", "", "x" * 64, "-a", "a-", "a@b"]),
    ],
)
def test_an_ill_formed_taint_key_is_rejected(lab, key):
    with pytest.raises(ApiError, match="taint key must"):
        lab.api.apply(rule_object("r", taint=TAINT | {"key": key}), dry_run=True)


@pytest.mark.parametrize(
    ("spec", "field"),
    [
        ({"conditions": []}, "conditions"),
        ({"conditions": [needing(f"C{n}") for n in range(33)]}, "conditions"),
        ({"conditions": [needing(), needing(status="False")]}, "conditions"),
        ({"conditions": [needing(status="Yes")]}, "requiredStatus"),
        ({"conditions": [needing(defaultStatus="true")]}, "defaultStatus"),
        ({"enforcementMode": "always"}, "enforcementMode"),
        ({"taint": TAINT | {"effect": "Never"}}, "effect"),
        ({"taint": TAINT | {"value": "x" * 64}}, "value"),
    ],
)
def test_a_spec_outside_the_schema_is_rejected(lab, spec, field):
    with pytest.raises(ApiError, match=field):
        lab.api.apply(rule_object("r", **spec), dry_run=True)


def test_all_but_dry_run_and_a_first_taint_value_is_immutable(lab):
    lab.rule(taint={"key": TAINT["key"], "effect": "NoSchedule"})
    lab.edit_rule(taint={"value": "first"})
    for what, edit in [
        ("conditions", {"conditions": [needing(status="False")]}),
        ("conditions", {"conditions": [needing(), needing("D")]}),
        ("enforcementMode", BOOTSTRAP),
        ("nodeSelector", {"nodeSelector": {"matchLabels": {"a": "b"}}}),
        ("taint key", {"taint": {"key": "readiness.k8s.io/another"}}),
        ("taint effect", {"taint": {"effect": "NoExecute"}}),
        ("taint value", {"taint": {"value": "second"}}),
        ("taint value", {"taint": {"value": None}}),
    ]:
        with pytest.raises(ApiError, match=f"{what} is immutable"):
            lab.edit_rule(**edit)


def test_rules_can_be_listed_by_mode_taint_key_and_dry_run(lab):
    lab.rule("by-mode", **BOOTSTRAP)
    lab.rule("by-key", taint=TAINT | {"key": "readiness.k8s.io/odd"})
    lab.rule("by-dry-run", dryRun=True)
    for selector, name in [
        ("spec.enforcementMode=bootstrap-only", "by-mode"),
        ("spec.taint.key=readiness.k8s.io/odd", "by-key"),
        ("spec.dryRun=true", "by-dry-run"),
    ]:
        assert list(map(name_of, lab.api.items(RULES, query={"fieldSelector": selector}))) == [name]


def test_a_new_rule_gains_the_finalizer_and_is_observed(lab):
    lab.rule_name = name_of(lab.submit(rule_object(lab.name)))
    assert lab.settled()["metadata"]["finalizers"] == [FINALIZER]


def test_a_spec_edit_starts_a_rule_pass_and_a_label_edit_does_not(lab):
    lab.rule()
    late = lab.node("True")
    lab.api.patch(RULES, lab.name, {"metadata": {"labels": {"a": "b"}}})
    lab.catch_up()
    status = lab.settled()["status"]
    assert status["observedGeneration"] == 1
    assert late not in status.get("appliedNodes", [])
    assert lab.edit_rule(dryRun=True)["status"]["observedGeneration"] == 2


def test_an_unmet_node_is_tainted_and_released_with_events(lab):
    node = lab.node("False")
    lab.rule()
    assert lab.taints(node) == [TAINT]
    lab.set(node, "True")
    lab.await_taints(node, [])
    eventually(lambda: len(lab.events(node)) == 2)
    told = [(e["type"], e["reason"], e["action"], e["note"]) for e in lab.events(node)]
    taint, rule = "Taint 'readiness.k8s.io/test:NoSchedule'", f"rule '{lab.name}'"
    assert told == [
        ("Normal", "TaintAdded", "AddTaint", f"{taint} added by {rule}"),
        ("Normal", "TaintRemoved", "RemoveTaint", f"{taint} removed by {rule}"),
    ]
    assert lab.markers(node) == {}
    eventually(lambda: lab.evaluations()[node]["taintStatus"] == "Absent")


@pytest.mark.parametrize("status", ["False", "Unknown"])
def test_the_taint_returns_to_a_released_node(lab, status):
    node = lab.node("True", taints=[TAINT])
    lab.rule()
    assert lab.taints(node) == []
    lab.set(node, status)
    lab.await_taints(node, [TAINT])


def test_a_missing_condition_counts_as_unknown(lab):
    node = lab.node()
    lab.rule()
    assert lab.taints(node) == [TAINT]
    assert lab.evaluations()[node]["conditionResults"] == [
        needing(currentStatus="Unknown", defaultStatus="Unknown")
    ]


def test_a_default_status_stands_in_until_the_condition_appears(lab):
    node = lab.node()
    lab.rule(conditions=[needing(status="False", defaultStatus="False")])
    assert lab.taints(node) == []
    assert lab.evaluations()[node]["conditionResults"][0]["currentStatus"] == "Unknown"
    lab.set(node, "True")
    lab.await_taints(node, [TAINT])


def test_a_missing_condition_meets_a_rule_that_requires_unknown(lab):
    node = lab.node()
    assert lab.rule(conditions=[needing(status="Unknown")])["status"]["appliedNodes"] == [node]
    assert lab.taints(node) == []


def test_every_condition_must_be_met(lab):
    node = lab.node("False", D="False")
    lab.rule(conditions=[needing(), needing("D")])
    lab.set(node, "True")
    lab.catch_up()
    assert lab.taints(node) == [TAINT]
    lab.set(node, "True", "D")
    lab.await_taints(node, [])


def test_only_selected_nodes_are_tainted_and_listed(lab):
    selected, other = lab.node("False"), lab.node("False", labels={})
    assert lab.rule()["status"]["appliedNodes"] == list(lab.evaluations()) == [selected]
    assert (lab.taints(selected), lab.taints(other)) == ([TAINT], [])


@pytest.mark.parametrize(
    ("expression", "selects"),
    [
        ({"operator": "NotIn", "values": ["a"]}, True),
        ({"operator": "DoesNotExist"}, True),
        ({"operator": "Exists"}, False),
        ({"operator": "NotIn"}, False),
        ({"operator": "NotIn", "values": ["not a value"]}, False),
        ({"operator": "Unlike", "values": ["a"]}, False),
    ],
)
def test_expressions_select_and_an_invalid_one_selects_nothing(lab, expression, selects):
    node = lab.node("False")
    selector = {"matchLabels": {"test": lab.name}, "matchExpressions": [{"key": "k"} | expression]}
    lab.rule(nodeSelector=selector)
    assert bool(lab.taints(node)) == selects


def test_an_unselected_node_keeps_the_same_taint(lab):
    node = lab.node("False", taints=[TAINT], labels={})
    lab.rule()
    lab.set(node, "True")
    lab.catch_up()
    assert lab.taints(node) == [TAINT]


def test_a_node_that_joins_or_is_labelled_is_evaluated_but_not_yet_listed_as_applied(lab):
    relabelled = lab.node("False", labels={})
    lab.rule()
    joined = lab.node("False")
    lab.api.patch("Node", relabelled, {"metadata": {"labels": {"test": lab.name}}})
    eventually(lambda: lab.evaluations().keys() == {relabelled, joined})
    assert lab.taints(relabelled) == lab.taints(joined) == [TAINT]
    assert "appliedNodes" not in lab.settled()["status"]


def test_a_node_that_loses_the_label_keeps_its_taint_even_after_the_rule(lab):
    node = lab.node("False")
    lab.rule()
    lab.api.patch("Node", node, {"metadata": {"labels": {"test": None}}})
    lab.catch_up()
    lab.force_rule_pass()
    assert node in lab.evaluations()
    lab.delete_rule()
    assert lab.taints(node) == [TAINT]


def test_a_node_registered_with_the_taint_is_adopted(lab):
    lab.rule()
    node = lab.node("False", taints=[TAINT])
    lab.catch_up()
    assert lab.taints(node) == [TAINT]
    assert reasons(lab, node) == ["TaintAdopted"]


def test_a_taints_value_is_neither_compared_nor_corrected(lab):
    other_effect = TAINT | {"effect": "PreferNoSchedule"}
    node = lab.node("False", taints=[TAINT | {"value": "theirs"}, other_effect])
    lab.rule()
    assert lab.taints(node) == [TAINT | {"value": "theirs"}, other_effect]
    lab.set(node, "True")
    lab.await_taints(node, [other_effect])


def test_editing_the_taint_by_hand_is_undone(lab):
    unmet, met = lab.node("False"), lab.node("True")
    lab.rule()
    lab.api.patch("Node", unmet, {"spec": {"taints": None}})
    lab.api.patch("Node", met, {"spec": {"taints": [TAINT]}})
    lab.await_taints(unmet, [TAINT])
    lab.await_taints(met, [])


def test_a_taint_written_between_our_read_and_our_write_survives(lab):
    node = lab.node("False", labels={"test": lab.name, "meddle": "first"})
    first, second = ({"key": key, "effect": "NoSchedule"} for key in ("first", "second"))
    lab.rule()
    assert lab.taints(node) == [first, TAINT]
    lab.api.patch("Node", node, {"metadata": {"labels": {"meddle": "second"}}})
    lab.set(node, "True")
    lab.await_taints(node, [first, second])


def test_a_heartbeat_message_or_annotation_causes_no_write(lab, controller):
    node = lab.node("False")
    lab.rule()
    lab.catch_up()
    before = controller.writes_about(node), controller.writes_about(lab.name)
    assert all(before)
    lab.set(node, "False", message="new", lastHeartbeatTime="2030-01-01T00:00:00Z")
    lab.api.patch("Node", node, {"metadata": {"annotations": {"a": "b"}}})
    lab.catch_up()
    assert (controller.writes_about(node), controller.writes_about(lab.name)) == before
