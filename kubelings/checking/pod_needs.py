"""Goals about what a pod asks of a node, so that asking for less does not count as a repair."""

from kubelings.checking.goals import Goal, listed
from kubelings.checking.workloads import Workload
from kubelings.cluster.backend import WORKERS
from kubelings.placement.resources import pod_requests


def request_of(workload: Workload, resource: str) -> int:
    """In millicores or bytes, for one pod."""
    return pod_requests(workload.template).get(resource, 0)


def requests_bytes(workload: Workload, amount: int, in_words: str) -> Goal:
    asked = request_of(workload, "memory")
    seen = f"it asks for {asked:,} byte{'' if asked == 1 else 's'}"
    return workload.goal(f"requests {in_words} of memory", asked == amount, seen)


def selects_workers(workload: Workload, in_words: str, *nodes: str) -> Goal:
    """Its nodeSelector and node affinity match just these workers, tainted or not."""
    matched = [
        fit.name
        for fit in workload.fits()
        if fit.name in WORKERS and all(reason.filter != "NodeAffinity" for reason in fit.reasons)
    ]
    seen = f"it selects {listed(matched, empty='no worker')}"
    return workload.goal(f"selects {in_words}", set(matched) == set(nodes), seen)
