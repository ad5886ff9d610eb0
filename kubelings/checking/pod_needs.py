"""Goals about what a pod asks of a node, so that asking for less does not count as a repair."""

from kubelings.checking.goals import Goal, all_of, guard, listed
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Pod, Workload
from kubelings.cluster.backend import WORKERS
from kubelings.kube.objects import dig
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


def mounted_claim(workload: Workload, path: str) -> str:
    """The name of the claim that a container has at this path; empty if there is none."""
    mounted = {
        mount["name"]
        for container in workload.spec["containers"]
        for mount in container.get("volumeMounts", [])
        if mount["mountPath"].rstrip("/") == path
    }
    claims = (
        str(dig(volume, "persistentVolumeClaim", "claimName", default=""))
        for volume in workload.spec.get("volumes", [])
        if volume["name"] in mounted
    )
    return next(claims, "")


def mounts_volume(cluster: Snapshot, workload: Workload, volume: str, path: str) -> Goal:
    name = mounted_claim(workload, path)
    claim = cluster.get("PersistentVolumeClaim", name, workload.namespace)
    is_bound = dig(claim, "status", "phase") == "Bound"
    bound_to = dig(claim, "spec", "volumeName") if is_bound else None
    if claim:
        seen = f"its claim is bound to {bound_to or 'no volume'}"
    else:
        seen = "its claim does not exist" if name else f"no claim is mounted at {path}"
    return workload.goal(f"has the volume {volume} at {path}", bound_to == volume, seen)


def left_alone(*pods: Pod) -> Goal:
    """A guard: these bystanders have not been stopped, replaced or shrunk to make room."""
    names = listed(pod.name for pod in pods)
    text = f"Pod {names} is left alone" if len(pods) == 1 else f"Pods {names} are left alone"
    goals = [
        Goal(text, each.met, "unchanged" if each else f"{pod.name}: {each.detail}")
        for pod in pods
        for each in (pod.is_original(), pod.keeps_requests(), pod.is_running())
    ]
    return guard(all_of(text, *goals))
