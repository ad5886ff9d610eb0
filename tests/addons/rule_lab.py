"""One controller, and Node objects and rules that belong to one test."""

from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from kubelings.addons import bundle
from kubelings.addons.readiness.controller import STARTED
from kubelings.addons.readiness.rule import CONTROLLER, CONTROLLER_NAMESPACE, FINALIZER
from kubelings.kube.api import ApiError
from kubelings.kube.objects import dig, name_of
from kubelings.kube.resources import RULES
from tests.addons.rig import (
    READINESS,
    bare_python,
    pod_environment,
    rule_object,
    set_condition,
)
from tests.harness import eventually

TAINT = {"key": "readiness.k8s.io/test", "value": "pending", "effect": "NoSchedule"}
BOOTSTRAP = {"enforcementMode": "bootstrap-only"}
NUMBERS = count()


def needing(kind="C", status="True", **more):
    return {"type": kind, "requiredStatus": status, **more}


def reasons(lab, node):
    return [event["reason"] for event in lab.events(node)]


class HandStartedController:
    """Has the pod's permissions and code. Started by hand, so that its writes can be watched."""

    def __init__(self, api, ca, folder):
        for obj in READINESS.objects()[:-1]:  # All but the Deployment.
            api.apply(obj)
        READINESS.wait_for(api, READINESS.spec.ready)
        eventually(lambda: any(each.kind == RULES.kind for each in api.discover()))
        self._environment = pod_environment(api, ca, folder, CONTROLLER_NAMESPACE, CONTROLLER)
        self._zip = folder / "addons.zip"
        self._zip.write_bytes(bundle.build(READINESS.spec.programs, READINESS.folder))
        self._log = folder / "controller.log"
        self._running = ExitStack()

    def start(self):
        self._log.write_text("")
        script = Path(__file__).with_name("spied_controller.py")
        self.process = self._running.enter_context(
            bare_python([script, self._zip], self._environment, self._log)
        )
        eventually(lambda: STARTED in self._log.read_text())

    def stop(self):
        self._running.close()

    def writes_about(self, name):
        return [line for line in self._log.read_text().splitlines() if f"/{name}/" in f"{line}/"]


class Lab:
    def __init__(self, api):
        self.api = api
        self.name = f"lab-{next(NUMBERS)}"
        self._nodes = []
        self._rules = []

    def node(self, status=None, *, taints=(), labels=None, annotations=None, **conditions):
        """`status` is that of condition C, which the node lacks if it is None."""
        name = f"{self.name}-node-{len(self._nodes)}"
        self._nodes.append(name)
        conditions |= {"C": status} if status else {}
        labels = {"test": self.name} if labels is None else labels
        self.api.create(
            {
                "apiVersion": "v1",
                "kind": "Node",
                "metadata": {"name": name, "labels": labels, "annotations": annotations},
                "spec": {"taints": list(taints)},
                "status": {"conditions": [{"type": k, "status": v} for k, v in conditions.items()]},
            }
        )
        # Kubernetes taints a new node and then thinks better of it, which is not under test.
        eventually(lambda: "node.kubernetes.io/not-ready" not in str(self.get(name)["spec"]))
        return name

    def rule(self, name=None, **spec):
        """Returns after the first rule pass, which does not pause if the finalizer is there."""
        self.rule_name = name or self.name
        selector = {"nodeSelector": {"matchLabels": {"test": self.name}}}
        obj = rule_object(self.rule_name, **selector | spec)
        obj["metadata"]["finalizers"] = [FINALIZER]
        self.submit(obj)
        return self.settled()

    def submit(self, obj):
        self._rules.append(name_of(obj))
        return self.api.apply(obj)

    def settled(self):
        def current():
            rule = self.api.get(RULES, self.rule_name)
            observed = dig(rule, "status", "observedGeneration")
            return observed == rule["metadata"]["generation"] and rule

        return eventually(current)

    def edit_rule(self, **spec):
        self.api.patch(RULES, self.rule_name, {"spec": spec})
        return self.settled()

    def force_rule_pass(self):
        return self.edit_rule(taint={"timeAdded": f"{2000 + next(NUMBERS)}-01-01T00:00:00Z"})

    def delete_rule(self):
        self.api.delete(RULES, self.rule_name)
        eventually(lambda: not self.api.get(RULES, self.rule_name))

    def evaluations(self):
        entries = dig(self.api.get(RULES, self.rule_name), "status", "nodeEvaluations", default=[])
        return {entry["nodeName"]: entry for entry in entries}

    def get(self, node):
        return self.api.get("Node", node)

    def set(self, node, status, kind="C", **more):
        set_condition(self.api, node, kind, status, **more)

    def taints(self, node):
        taints = dig(self.get(node), "spec", "taints", default=[])
        return [taint for taint in taints if not taint["key"].startswith("node.kubernetes.io/")]

    def await_taints(self, node, taints):
        eventually(lambda: self.taints(node) == taints)

    def markers(self, node):
        annotations = dig(self.get(node), "metadata", "annotations", default={})
        return {key: value for key, value in annotations.items() if "bootstrap-completed" in key}

    def events(self, node):
        path = "/apis/events.k8s.io/v1/namespaces/default/events"
        wanted = f"regarding.name={node},reportingController=node-readiness-controller"
        return self.api.request("GET", path, query={"fieldSelector": wanted})["items"]

    def catch_up(self):
        """Nodes and events are handled in order, so one more node flushes all before it."""
        marker = Lab(self.api)
        try:
            marker.rule()
            node = marker.node("False")
            eventually(lambda: marker.events(node) and node in marker.evaluations())
        finally:
            marker.clear()

    def clear(self):
        for name in self._rules:
            with suppress(ApiError):
                self.api.delete(RULES, name)
                self.api.patch(RULES, name, {"metadata": {"finalizers": None}})
        for name in self._nodes:
            self.api.delete("Node", name)
