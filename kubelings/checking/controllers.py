"""Goals about the controllers that make pods."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from kubelings.checking.goals import Goal
from kubelings.checking.pod_facts import describe_placement
from kubelings.checking.routes import outages, route_guard
from kubelings.checking.workloads import Workload
from kubelings.kube.objects import (
    Obj,
    condition_of,
    dig,
    is_finished,
    is_ready,
    is_terminating,
    name_of,
    owner_uids,
    uid_of,
)

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot


class Controller(Workload):
    """A Deployment, StatefulSet, DaemonSet or CronJob."""

    @property
    def pods(self) -> list[Obj]:
        owners = {uid_of(self.obj)}
        if self.kind == "Deployment":
            replica_sets = self._cluster.all("ReplicaSet", self.namespace)
            owners = set(map(uid_of, _owned_by(owners, replica_sets)))
        pods = _owned_by(owners, self._cluster.all("Pod", self.namespace))
        return [pod for pod in pods if not is_terminating(pod) and not is_finished(pod)]

    def has_ready(self, replicas: int) -> Goal:
        """At least so many are wanted, and all that are wanted are ready and up to date."""
        status = self.obj.get("status", {})
        if self.kind == "DaemonSet":
            wanted = status.get("desiredNumberScheduled", 0)
            updated = status.get("updatedNumberScheduled", 0)
        else:
            wanted, updated = dig(self.obj, "spec", "replicas"), status.get("updatedReplicas", 0)
        is_current = status.get("observedGeneration") == dig(self.obj, "metadata", "generation")
        ready = sum(map(is_ready, self.pods))
        seen = describe_placement(self.pods)
        if ready == len(self.pods) and (wanted or 0) < replicas:
            seen = f"it wants only {wanted}"
        elif ready == len(self.pods) and updated < ready:
            seen += f"; {ready - updated} of them from an older template"
        is_met = is_current and replicas <= ready == len(self.pods) == updated == wanted
        count = "its pod" if replicas == 1 else f"all {replicas} pods"
        return self.goal(f"has {count} ready", is_met, seen)

    def stays_up(self) -> Goal:
        """A guard: it was not deleted or scaled to 0 while it served, none of its pods was
        force-deleted, and they were not all deleted at once."""
        history, risks = self._cluster.history, self._cluster.risks
        violations = outages(self.original, history, risks) if self.original else ()
        return route_guard(f"{self._title()} is never taken down", history, violations)

    def rollout_limits(self) -> tuple[int, int]:
        """How many pods a Deployment's rollout may add, and how many may be unavailable."""
        replicas = dig(self.obj, "spec", "replicas", default=0)
        limits = dig(self.obj, "spec", "strategy", "rollingUpdate")
        if not limits:
            return 0, replicas

        def in_pods(amount: int | str) -> float:
            return amount if isinstance(amount, int) else int(amount.rstrip("%")) * replicas / 100

        surge = math.ceil(in_pods(limits["maxSurge"]))
        unavailable = math.floor(in_pods(limits["maxUnavailable"]))
        return surge, unavailable if surge or unavailable else 1

    def _template_of(self, obj: Obj) -> Obj:
        holder = dig(obj, "spec", "jobTemplate", default=obj)
        template = dig(holder, "spec", "template", default={"spec": {"containers": []}})
        identity = {"name": name_of(obj), "namespace": self.namespace}
        return {"metadata": template.get("metadata", {}) | identity, "spec": template["spec"]}


class Job(Controller):
    """A Job."""

    def __init__(self, cluster: "Snapshot", name: str, namespace: str | None = None) -> None:
        super().__init__(cluster, "Job", name, namespace)

    @property
    def pods(self) -> list[Obj]:
        return self.owned("Pod")

    def is_complete(self) -> Goal:
        """It has the condition Complete."""
        is_met = condition_of(self.obj, "Complete").get("status") == "True"
        return self.goal("is complete", is_met, "" if is_met else "it has no Complete condition")


def _owned_by(owners: set[str], objects: Sequence[Obj]) -> list[Obj]:
    return [obj for obj in objects if owners & owner_uids(obj)]
