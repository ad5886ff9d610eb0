"""More of upstream's behaviour: bootstrap, dry runs, deletion and failure."""

import json
import signal

import pytest

from kubelings.kube.api import ApiError
from kubelings.kube.objects import uid_of
from kubelings.kube.resources import RULES
from tests.addons.rule_lab import BOOTSTRAP, TAINT, needing, reasons
from tests.harness import eventually

OTHER = {"key": "other", "value": "x", "effect": "NoSchedule"}
MARKER = "readiness.k8s.io/bootstrap-completed-"


def test_bootstrap_removes_the_taint_and_marks_the_node_in_one_write(lab, controller):
    node = lab.node("False", taints=[TAINT])
    rule = lab.rule(**BOOTSTRAP)
    lab.set(node, "True")
    lab.await_taints(node, [])
    assert lab.markers(node) == {MARKER + uid_of(rule): f'{{"rule-name":"{lab.name}"}}'}
    assert len(controller.writes_about(node)) == 1


def test_a_marked_node_is_never_tainted_again_even_after_a_restart(lab, controller):
    node = lab.node("True")
    lab.rule(**BOOTSTRAP)
    lab.set(node, "False")
    lab.catch_up()
    controller.process.send_signal(signal.SIGTERM)
    assert controller.process.wait(60) == 0
    controller.start()
    lab.catch_up()
    assert lab.evaluations()[node]["conditionResults"][0]["currentStatus"] == "False"
    assert lab.taints(node) == []


def test_a_node_that_is_ready_from_the_start_is_marked_and_never_tainted(lab):
    node = lab.node("True")
    lab.rule(**BOOTSTRAP)
    lab.catch_up()
    assert len(lab.markers(node)) == 1
    assert (lab.taints(node), reasons(lab, node)) == ([], [])


def test_the_old_marker_by_name_is_honoured(lab):
    node = lab.node("False", annotations={MARKER + lab.name: "true"})
    assert lab.rule(**BOOTSTRAP)["status"]["appliedNodes"] == [node]
    assert lab.taints(node) == []


def test_a_rule_with_a_long_name_still_marks_nodes(lab):
    node, name = lab.node("True"), "long-" * 20 + "name"
    rule = lab.rule(name, **BOOTSTRAP)
    assert json.loads(lab.markers(node)[MARKER + uid_of(rule)]) == {"rule-name": name}


def test_a_recreated_rule_starts_bootstrap_over(lab):
    node = lab.node("True")
    first = lab.rule(**BOOTSTRAP)
    lab.set(node, "False")
    lab.catch_up()
    lab.delete_rule()
    lab.rule(**BOOTSTRAP)
    assert lab.taints(node) == [TAINT]
    assert list(lab.markers(node)) == [MARKER + uid_of(first)]


def test_a_dry_run_counts_and_changes_nothing(lab, controller):
    nodes = [lab.node("False"), lab.node("True", taints=[TAINT]), lab.node(), lab.node(labels={})]
    assert lab.rule(dryRun=True)["status"]["dryRunResults"] == {
        "affectedNodes": 3,
        "taintsToAdd": 2,
        "taintsToRemove": 1,
        "riskyOperations": 1,
        "summary": "would add 2 taints, would remove 1 taints, 1 nodes have missing conditions",
    }
    lab.set(nodes[0], "Unknown")
    lab.catch_up()
    assert not any(map(controller.writes_about, nodes))
    assert lab.evaluations() == {}


def test_a_dry_run_calls_a_missing_condition_risky_even_with_a_default(lab):
    lab.node(taints=[TAINT])
    rule = lab.rule(dryRun=True, conditions=[needing(defaultStatus="True")])
    results = rule["status"]["dryRunResults"]
    assert [results[k] for k in ("taintsToAdd", "taintsToRemove", "riskyOperations")] == [0, 1, 1]


def test_ending_a_dry_run_enforces_and_starting_one_leaves_taints(lab):
    node = lab.node("False")
    lab.rule(dryRun=True)
    assert "dryRunResults" not in lab.edit_rule(dryRun=False)["status"]
    assert lab.taints(node) == [TAINT]
    assert lab.edit_rule(dryRun=True)["status"]["dryRunResults"]["summary"] == "No changes needed"
    assert lab.taints(node) == [TAINT]


@pytest.mark.parametrize("dry_run", [False, True])
def test_deleting_a_rule_takes_its_taint_and_no_other(lab, dry_run):
    nodes = [lab.node("False", taints=[TAINT, OTHER]) for _ in range(2)]
    lab.rule(dryRun=dry_run)
    lab.delete_rule()
    lab.catch_up()
    assert list(map(lab.taints, nodes)) == [[OTHER], [OTHER]]
    assert reasons(lab, nodes[0])[-1] == "TaintRemoved"


def test_a_rule_deleted_while_the_controller_is_stopped_waits_for_it(lab, controller):
    node = lab.node("False")
    lab.rule()
    controller.stop()
    lab.api.delete(RULES, lab.name)
    waiting = lab.api.get(RULES, lab.name)
    controller.start()
    assert waiting["metadata"]["deletionTimestamp"]
    eventually(lambda: not lab.api.get(RULES, lab.name))
    assert lab.taints(node) == []


def test_a_deleted_node_leaves_the_status_at_the_next_rule_pass(lab):
    kept, gone = lab.node("True"), lab.node("True")
    lab.rule()
    lab.api.delete("Node", gone)
    lab.catch_up()
    assert gone in lab.evaluations()
    assert lab.force_rule_pass()["status"]["appliedNodes"] == list(lab.evaluations()) == [kept]


def test_a_node_that_cannot_be_patched_is_reported_and_does_not_stop_the_rest(lab):
    failing, fine = lab.node("False"), lab.node("False")
    group = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"name": lab.name}}
    nodes = {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["nodes"]}
    policy = {
        "matchConstraints": {
            "resourceRules": [nodes | {"operations": ["UPDATE"], "resourceNames": [failing]}]
        },
        "validations": [{"expression": "false", "message": "frozen"}],
    }
    binding = {"policyName": lab.name, "validationActions": ["Deny"]}
    lab.api.apply(group | {"kind": "ValidatingAdmissionPolicy", "spec": policy})
    lab.api.apply(group | {"kind": "ValidatingAdmissionPolicyBinding", "spec": binding})

    def is_frozen():
        try:
            lab.api.patch("Node", failing, {"metadata": {"annotations": {"a": "b"}}})
        except ApiError:
            return True
        return False

    eventually(is_frozen)
    status = lab.rule()["status"]
    [failure] = status["failedNodes"]
    assert (failure["nodeName"], failure["reason"]) == (failing, "EvaluationError")
    assert "frozen" in failure["message"]
    assert status["appliedNodes"] == [fine]

    lab.api.delete("ValidatingAdmissionPolicyBinding", lab.name)
    lab.await_taints(failing, [TAINT])
    status = lab.force_rule_pass()["status"]
    assert (status["appliedNodes"], status.get("failedNodes")) == ([failing, fine], None)
