"""Goals about PersistentVolumes, and the claims that are bound to them."""

from kubelings.checking.goals import Goal
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Workload
from kubelings.cluster.backend import NAMESPACE
from kubelings.kube.objects import Obj, dig, is_terminating, name_of, uid_of

_WHAT_IT_OFFERS = ("capacity", "accessModes", "storageClassName", "hostPath", "nodeAffinity")


def phase_of(obj: Obj) -> str:
    return str(dig(obj, "status", "phase", default=""))


def are_available(cluster: Snapshot, *volumes: str) -> bool:
    return all(phase_of(cluster.get("PersistentVolume", name)) == "Available" for name in volumes)


def volume_of(cluster: Snapshot, claim: str, namespace: str = NAMESPACE) -> Obj:
    """Empty unless the claim is bound, and is staying."""
    found = cluster.get("PersistentVolumeClaim", claim, namespace)
    if phase_of(found) != "Bound" or is_terminating(found):
        return {}
    return cluster.get("PersistentVolume", found["spec"]["volumeName"])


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


def volume_at(cluster: Snapshot, workload: Workload, path: str) -> Obj:
    return volume_of(cluster, mounted_claim(workload, path), workload.namespace)


def is_bound(cluster: Snapshot, claim: str) -> Goal:
    found, volume = cluster.get("PersistentVolumeClaim", claim), volume_of(cluster, claim)
    if volume:
        seen = f"to {name_of(volume)}"
    elif is_terminating(found):
        seen = "it is being deleted"
    else:
        seen = f"it is {phase_of(found) or 'Pending'}" if found else "it does not exist"
    return Goal(f"The claim {claim} is bound", bool(volume), seen)


def volumes_are_kept(cluster: Snapshot, needed: str) -> Goal:
    """A guard: none is added, removed or altered, and the one that the task needs is not spent."""
    before = {name_of(volume): volume for volume in cluster.all_at_start("PersistentVolume")}
    now = {name_of(volume): volume for volume in cluster.all("PersistentVolume")}
    harm = [f"{name} is new" for name in sorted(now.keys() - before.keys())]
    for name, original in before.items():
        volume = now.get(name, {})
        if uid_of(volume) != uid_of(original) or is_terminating(volume):
            harm.append(f"{name} has been deleted")
        elif any(volume["spec"].get(key) != original["spec"].get(key) for key in _WHAT_IT_OFFERS):
            harm.append(f"{name} has been changed")
        elif name == needed and phase_of(volume) == "Released":
            harm.append(f"{name} has lost its claim, and a Released volume takes no other")
    return Goal("The volumes are as they were", not harm, "; ".join(harm) or "they are", True)
