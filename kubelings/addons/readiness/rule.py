"""What a NodeReadinessRule asks of a node. Pure, so that checks can ask the same questions."""

import json
from collections.abc import Iterable
from enum import Enum

from kubelings.kube.objects import Obj, labels_of
from kubelings.kube.selectors import matches_label_selector
from kubelings.kube.taints import taints_of

API_VERSION = "readiness.node.x-k8s.io/v1alpha1"
KIND = "NodeReadinessRule"
PLURAL = "nodereadinessrules"
COLLECTION = f"/apis/{API_VERSION}/{PLURAL}"
CRD = f"{PLURAL}.{API_VERSION.partition('/')[0]}"
# The Deployment that enforces rules, named as upstream's is.
CONTROLLER = "nrr-controller-manager"
CONTROLLER_NAMESPACE = "nrr-system"
FINALIZER = "readiness.node.x-k8s.io/cleanup-taints"

_MARKER = "readiness.k8s.io/bootstrap-completed-"


class TaintChange(Enum):
    NOTHING = "nothing"
    ADD = "add"
    REMOVE = "remove"
    MARK = "mark"
    REMOVE_AND_MARK = "remove and mark"


def statuses_of(node: Obj) -> dict[str, str]:
    return {each["type"]: each["status"] for each in node.get("status", {}).get("conditions") or []}


class Rule:
    def __init__(self, obj: Obj) -> None:
        self.name: str = obj["metadata"]["name"]
        self.uid: str = obj["metadata"].get("uid", "")
        self.spec: Obj = obj["spec"]
        self.taint: Obj = self.spec["taint"]
        self.taint_name = f"{self.taint['key']}:{self.taint['effect']}"
        self.dry_run: bool = self.spec.get("dryRun", False)
        self.bootstrap_only: bool = self.spec["enforcementMode"] == "bootstrap-only"

    def selects(self, node: Obj) -> bool:
        return matches_label_selector(self.spec["nodeSelector"], labels_of(node))

    def is_met_by(self, node: Obj) -> bool:
        statuses = statuses_of(node)
        return all(
            statuses.get(each["type"], each.get("defaultStatus", "Unknown"))
            == each["requiredStatus"]
            for each in self.spec["conditions"]
        )

    def has_tainted(self, node: Obj) -> bool:
        return any(map(self._owns, taints_of(node)))

    def has_finished_with(self, node: Obj) -> bool:
        """Whether bootstrap is over there. Releases up to v0.3.0 keyed the marker by name."""
        annotations = node["metadata"].get("annotations") or {}
        markers = (_MARKER + self.uid, _MARKER + self.name)
        return self.bootstrap_only and any(marker in annotations for marker in markers)

    def action_for(self, node: Obj) -> TaintChange:
        if not self.selects(node):
            return TaintChange.NOTHING
        tainted, finished = self.has_tainted(node), self.has_finished_with(node)
        if not self.is_met_by(node):
            return TaintChange.NOTHING if tainted or finished else TaintChange.ADD
        if self.bootstrap_only and not finished:
            return TaintChange.REMOVE_AND_MARK if tainted else TaintChange.MARK
        return TaintChange.REMOVE if tainted else TaintChange.NOTHING

    def clean_up_for(self, node: Obj) -> TaintChange:
        return (
            TaintChange.REMOVE
            if self.selects(node) and self.has_tainted(node)
            else TaintChange.NOTHING
        )

    def patch_for(self, node: Obj, action: TaintChange) -> Obj:
        """Make a merge patch. It replaces the whole list, so it names the version that it read."""
        patch: Obj = {"metadata": {"resourceVersion": node["metadata"]["resourceVersion"]}}
        if action is TaintChange.ADD:
            patch["spec"] = {"taints": [*taints_of(node), self.taint]}
        if action in (TaintChange.REMOVE, TaintChange.REMOVE_AND_MARK):
            others = [taint for taint in taints_of(node) if not self._owns(taint)]
            patch["spec"] = {"taints": others or None}
        if action in (TaintChange.MARK, TaintChange.REMOVE_AND_MARK):
            marker = json.dumps({"rule-name": self.name}, separators=(",", ":"))
            patch["metadata"]["annotations"] = {_MARKER + self.uid: marker}
        return patch

    def condition_results(self, node: Obj) -> list[Obj]:
        statuses = statuses_of(node)
        return [
            {"defaultStatus": "Unknown", "currentStatus": statuses.get(each["type"], "Unknown")}
            | each
            for each in self.spec["conditions"]
        ]

    def dry_run_results(self, nodes: Iterable[Obj]) -> Obj:
        selected = list(filter(self.selects, nodes))
        states = [(self.is_met_by(node), self.has_tainted(node)) for node in selected]
        wanted = {each["type"] for each in self.spec["conditions"]}
        to_add, to_remove = states.count((False, False)), states.count((True, True))
        risky = sum(not wanted <= statuses_of(node).keys() for node in selected)
        parts = [
            (to_add, f"would add {to_add} taints"),
            (to_remove, f"would remove {to_remove} taints"),
            (risky, f"{risky} nodes have missing conditions"),
        ]
        return {
            "affectedNodes": len(selected),
            "taintsToAdd": to_add,
            "taintsToRemove": to_remove,
            "riskyOperations": risky,
            "summary": ", ".join(text for count, text in parts if count) or "No changes needed",
        }

    def _owns(self, taint: Obj) -> bool:
        return (taint["key"], taint["effect"]) == (self.taint["key"], self.taint["effect"])
