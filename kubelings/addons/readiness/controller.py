"""The controller: a rule pass when a rule changes, a node pass when a node does, and no timer."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from kubelings.addons.pod.client import CONFLICT_TRIES, MERGE, NODES, PodClient, PodClientError
from kubelings.addons.pod.informers import without_bulk
from kubelings.addons.pod.process import in_background, log
from kubelings.addons.readiness.events import COMPONENT, TaintEvent, TaintEventRecorder
from kubelings.addons.readiness.rule import (
    COLLECTION,
    FINALIZER,
    Rule,
    TaintChange,
    statuses_of,
)
from kubelings.addons.readiness.status import RuleStatus
from kubelings.addons.readiness.work_queue import WorkQueue
from kubelings.kube.informer import Informer
from kubelings.kube.objects import Obj, name_of
from kubelings.kube.taints import taints_of

STARTED = "watching rules and nodes"

_AFTER_FINALIZER_SECONDS = 1.0
_EVENTS = {
    TaintChange.ADD: TaintEvent.ADDED,
    TaintChange.REMOVE: TaintEvent.REMOVED,
    TaintChange.REMOVE_AND_MARK: TaintEvent.REMOVED,
}


class TrackedRule(NamedTuple):
    rule: Rule
    status: RuleStatus


class ReadinessController:
    def __init__(self, client: PodClient) -> None:
        self._client = client
        # Events and statuses wait for this, so that the API server's time goes to taints first.
        self._rule_pass_under_way = threading.Lock()
        self._events = TaintEventRecorder(client, self._rule_pass_under_way)
        self._tracked: dict[str, TrackedRule] = {}
        # Held for one node at a time, so a long rule pass does not hold up a node pass.
        self._node_lock = threading.Lock()
        self._rule_work = WorkQueue("rule")
        self._node_work = WorkQueue("node")
        self._status_work = WorkQueue("status of rule")
        self._rules = Informer(
            client,
            COLLECTION,
            on_event=self._rule_changed,
            on_list=self._rules_listed,
            transform=without_bulk,
        ).start()
        self._nodes = Informer(
            client,
            NODES,
            on_event=self._node_changed,
            on_list=self._nodes_listed,
            transform=without_bulk,
        ).start()

    def run(self) -> None:
        self._rules.wait_until_listed()
        self._nodes.wait_until_listed()
        log(STARTED)
        in_background(lambda: self._node_work.serve(self._node_pass))
        in_background(lambda: self._status_work.serve(self._write_status))
        self._rule_work.serve(self._rule_pass)

    def _rules_listed(self, rules: list[Obj]) -> None:
        for name in sorted({*self._tracked.copy(), *map(name_of, rules)}):
            self._rule_work.add(name)

    def _nodes_listed(self, nodes: list[Obj]) -> None:
        for node in nodes:
            self._node_work.add(name_of(node))

    def _rule_changed(self, before: Obj | None, after: Obj | None) -> None:
        if not before or not after or _generation(before) != _generation(after):
            self._rule_work.add(name_of(after or before or {}))

    def _node_changed(self, before: Obj | None, after: Obj | None) -> None:
        if after and (not before or _relevant_fields(before) != _relevant_fields(after)):
            self._node_work.add(name_of(after))

    def _rule_pass(self, name: str) -> None:
        obj = self._rules.get(name)
        if obj is None or "deletionTimestamp" in obj["metadata"]:
            with self._node_lock:
                self._tracked.pop(name, None)
            if obj and FINALIZER in _finalizers(obj):
                self._clean_up(obj)
        elif FINALIZER not in _finalizers(obj):
            with self._node_lock:  # An earlier rule of this name may have been deleted by force.
                self._tracked.pop(name, None)
            self._set_finalizers(obj, [*_finalizers(obj), FINALIZER])
            self._rule_work.add(name, _AFTER_FINALIZER_SECONDS)
        else:
            with self._rule_pass_under_way:
                self._enforce(obj)

    def _enforce(self, obj: Obj) -> None:
        rule = Rule(obj)
        with self._node_lock:
            earlier = self._tracked.get(rule.name)
            same = earlier is not None and earlier.rule.uid == rule.uid
            status = earlier.status if earlier and same else RuleStatus(obj.get("status", {}))
            self._tracked[rule.name] = TrackedRule(rule, status)
        nodes, results = self._nodes.objects(), None
        if rule.dry_run:
            results = rule.dry_run_results(nodes)
            log(f"rule {rule.name}: dry run: {results['summary']}")
        else:
            applied = []
            for name in map(name_of, nodes):
                with self._node_lock:
                    if (node := self._nodes.get(name)) and rule.selects(node):
                        try:
                            self._evaluate(rule, status, node)
                            applied.append(name)
                        except PodClientError:
                            self._node_work.add(name)
            status.applied_to(applied)
            log(f"rule {rule.name}: applied to {len(applied)} nodes")
        existing = set(map(name_of, self._nodes.objects()))
        status.finish_pass(obj["metadata"]["generation"], existing, results)
        self._status_work.add(rule.name)

    def _node_pass(self, name: str) -> None:
        failure = None
        with self._node_lock:
            if (node := self._nodes.get(name)) is None:
                return
            for rule, status in self._tracked.values():
                if rule.dry_run or not rule.selects(node) or rule.has_finished_with(node):
                    continue
                try:
                    node = self._evaluate(rule, status, node)
                except PodClientError as error:
                    failure = error
                self._status_work.add(rule.name, status.debounce_seconds())
        if failure:
            raise failure

    def _evaluate(self, rule: Rule, status: RuleStatus, node: Obj) -> Obj:
        name = node["metadata"]["name"]
        if rule.has_tainted(node) and not rule.is_met_by(node) and not status.knows(name):
            self._events.record(TaintEvent.ADOPTED, rule, node)
        try:
            node = self._write_node(rule, node, rule.action_for)
        except PodClientError as error:
            status.failed(name, str(error))
            raise
        status.evaluated(rule, node)
        return node

    def _write_node(self, rule: Rule, node: Obj, decide: Callable[[Obj], TaintChange]) -> Obj:
        """Act on the node, deciding afresh whenever someone else wrote first."""
        path = f"{NODES}/{node['metadata']['name']}"
        conflicts = 0
        while (action := decide(node)) is not TaintChange.NOTHING:
            try:
                node = self._client.request("PATCH", path, rule.patch_for(node, action), MERGE)
            except PodClientError as error:
                if error.code == 404:
                    break
                conflicts += 1
                if error.code != 409 or conflicts == CONFLICT_TRIES:
                    raise
                node = self._client.request("GET", path)
            else:
                if action in _EVENTS:
                    self._events.record(_EVENTS[action], rule, node)
                break
        return node

    def _clean_up(self, obj: Obj) -> None:
        rule = Rule(obj)
        failure = None
        # Not from the informer, which may not yet show a taint that was added a moment ago.
        for node in self._nodes.read_from_server():
            try:
                with self._node_lock:
                    self._write_node(rule, node, rule.clean_up_for)
            except PodClientError as error:
                failure = error
        if failure:
            raise failure
        self._set_finalizers(obj, [each for each in _finalizers(obj) if each != FINALIZER])
        log(f"rule {rule.name}: cleaned up")

    def _set_finalizers(self, obj: Obj, finalizers: list[str]) -> None:
        version = obj["metadata"]["resourceVersion"]
        patch = {"metadata": {"resourceVersion": version, "finalizers": finalizers}}
        self._client.request("PATCH", f"{COLLECTION}/{obj['metadata']['name']}", patch, MERGE)

    def _write_status(self, name: str) -> None:
        with self._rule_pass_under_way:
            if not (known := self._tracked.get(name)):
                return
            # The UID keeps this status off a newer rule of the same name.
            patch = {"metadata": {"uid": known.rule.uid}, "status": known.status.as_patch()}
        self._client.request("PATCH", f"{COLLECTION}/{name}/status", patch, MERGE)


def _generation(rule: Obj) -> tuple[str, int]:
    return rule["metadata"]["uid"], rule["metadata"]["generation"]


def _finalizers(rule: Obj) -> list[str]:
    return list(rule["metadata"].get("finalizers", []))


def _relevant_fields(node: Obj) -> object:
    taints = {(each["key"], each["effect"], each.get("value", "")) for each in taints_of(node)}
    return statuses_of(node), taints, node["metadata"].get("labels")


def main() -> None:
    ReadinessController(PodClient(COMPONENT)).run()
