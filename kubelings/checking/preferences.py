"""What a workload's own rules would make of a cluster that is arranged differently.

Where its pods are today may be luck. Asking where the next one could go is not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Workload
from kubelings.cluster.backend import WORKERS
from kubelings.kube.objects import Obj, dig, labels_of
from kubelings.placement.fit import explain, moved
from kubelings.placement.selectors import matches_node, matches_terms

ZONE = "topology.kubernetes.io/zone"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"

_OWN_RULES = ("NodeAffinity", "PodTopologySpread", "InterPodAffinity")


def replica_on(workload: Workload, node: str = "") -> Obj:
    """An imaginary pod of its current revision, on that node or on none."""
    template = workload.template
    labels = labels_of(template) | {"pod-template-hash": "imagined"}
    return moved(template | {"metadata": template["metadata"] | {"labels": labels}}, node)


def workers_open(cluster: Snapshot, workload: Workload, pods: Sequence[Obj] = ()) -> list[str]:
    """Where its selectors, affinities and spread would let it go, were these the only pods."""
    fits = explain(replica_on(workload), replace(cluster.world(), pods=pods))
    return [
        fit.name
        for fit in fits
        if fit.name in WORKERS and not any(each.filter in _OWN_RULES for each in fit.reasons)
    ]


def accepts_new_node(workload: Workload, labels: Mapping[str, str]) -> bool:
    """Whether its nodeSelector and required node affinity match a new node with these labels."""
    name = "new-worker"
    usual = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux"}
    node = {"metadata": {"name": name, "labels": usual | dict(labels)}}
    return matches_node(workload.template, node)


def favourite_workers(cluster: Snapshot, workload: Workload) -> list[str]:
    """Those on which its preferred node affinity adds up to the most: all, if it has none."""
    wishes = dig(workload.spec, "affinity", "nodeAffinity", PREFERRED, default=[])
    weights = {
        name: sum(
            wish["weight"]
            for wish in wishes
            if matches_terms({"nodeSelectorTerms": [wish["preference"]]}, cluster.get("Node", name))
        )
        for name in WORKERS
    }
    return [name for name, weight in weights.items() if weight == max(weights.values())]


def pods_by_zone(cluster: Snapshot, workload: Workload) -> dict[str, int]:
    """Every zone that a worker is in, with the number of its pods there."""
    zones = {name: cluster.node(name).labels.get(ZONE, "") for name in WORKERS}
    homes = [zones.get(dig(pod, "spec", "nodeName")) for pod in workload.pods]
    return {zone: homes.count(zone) for zone in sorted(zones.values()) if zone}
