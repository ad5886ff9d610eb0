"""A rule's status, gathered in memory so that a burst of node changes costs one write."""

import threading
from collections.abc import Collection

from kubelings.addons.readiness.rule import Rule
from kubelings.kube.objects import Obj, timestamp

_MAX_LIST_ITEMS = 5000
_MAX_MESSAGE_LENGTH = 10240
_DEBOUNCE_SECONDS_PER_NODE = 0.005


class RuleStatus:
    def __init__(self, stored: Obj) -> None:
        self._evaluations = {each["nodeName"]: each for each in stored.get("nodeEvaluations", [])}
        self._failures = {each["nodeName"]: each for each in stored.get("failedNodes", [])}
        self._applied: list[str] = stored.get("appliedNodes", [])
        self._of_last_pass: Obj = {}
        self._lock = threading.Lock()

    def knows(self, node_name: str) -> bool:
        return node_name in self._evaluations

    def debounce_seconds(self) -> float:
        """How long to wait for more changes: each write carries every node's entry."""
        return len(self._evaluations) * _DEBOUNCE_SECONDS_PER_NODE

    def evaluated(self, rule: Rule, node: Obj) -> None:
        name = node["metadata"]["name"]
        with self._lock:
            self._evaluations[name] = {
                "nodeName": name,
                "conditionResults": rule.condition_results(node),
                "taintStatus": "Present" if rule.has_tainted(node) else "Absent",
                "lastEvaluationTime": timestamp(),
            }

    def failed(self, node_name: str, message: str) -> None:
        with self._lock:
            self._failures[node_name] = {
                "nodeName": node_name,
                "reason": "EvaluationError",
                "message": message[:_MAX_MESSAGE_LENGTH],
                "lastEvaluationTime": timestamp(),
            }

    def applied_to(self, node_names: list[str]) -> None:
        """Only a rule pass changes this list or forgives a failure, as upstream."""
        with self._lock:
            self._applied = node_names
            for name in node_names:
                self._failures.pop(name, None)

    def finish_pass(self, generation: int, existing: Collection[str], dry_run: Obj | None) -> None:
        with self._lock:
            for entries in (self._evaluations, self._failures):
                for name in entries.keys() - existing:
                    del entries[name]
            self._applied = [name for name in self._applied if name in existing]
            self._of_last_pass = {"observedGeneration": generation, "dryRunResults": dry_run}

    def as_patch(self) -> Obj:
        with self._lock:
            lists = {
                "appliedNodes": self._applied,
                "nodeEvaluations": list(self._evaluations.values()),
                "failedNodes": list(self._failures.values()),
            }
            return self._of_last_pass | {
                field: entries[:_MAX_LIST_ITEMS] or None for field, entries in lists.items()
            }
