"""The moves in a history that would have been risky in production.

A detector goes only by what the history and the scene's first objects show, and says nothing where
they do not tell. After a gap its idea of an object may be out of date, so a guard should refuse
only if the history `is_complete`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from kubelings.checking.grants import broad_grants
from kubelings.checking.history import Action, History
from kubelings.checking.replay import Change, Key, finalizers_of, replay
from kubelings.kube.objects import Obj, condition_of, dig, is_terminating, labels_of, uid_of
from kubelings.kube.selectors import matches_label_selector
from kubelings.text import printable

_CONTROLLERS = ("deployment", "statefulset", "daemonset", "replicaset", "replicationcontroller")
_RBAC = ("role", "clusterrole", "rolebinding", "clusterrolebinding")
_MAX_LISTED = 3


class RiskKind(StrEnum):
    FORCE_DELETE = "force-delete"
    EVICTION_BYPASSED = "eviction-bypassed"
    BROAD_GRANT = "broad-grant"
    BROAD_TOLERATION = "broad-toleration"
    FINALIZER_REMOVED = "finalizer-removed"
    DATA_DELETED = "data-deleted"
    DOWNTIME = "downtime"


@dataclass(frozen=True)
class Risk:
    kind: RiskKind
    action: Action
    key: Key  # The object's kind in lower case, its namespace and its name.
    harm: str  # What was done to which object, as one sentence.

    @property
    def advice(self) -> str:
        """What it would have cost in production, and the safer way."""
        return _DETECTORS[self.kind][1]

    @property
    def text(self) -> str:
        return f"{self.harm} {self.advice}"


def find_risks(history: History, objects_at_start: Iterable[Obj]) -> list[Risk]:
    """The risks, in the order of their actions. kubelings' own commands take none."""
    return [
        Risk(kind, change.action, change.key, printable(harm))
        for change in replay(history.actions, objects_at_start)
        if not change.action.kubelings_command
        for kind, (detect, _) in _DETECTORS.items()
        if (harm := detect(change))
    ]


def _force_delete(change: Change) -> str | None:
    grace, pod = change.action.grace_seconds, change.after
    if not _removes_pod(change) or grace is None or grace > 1:
        return None
    statuses = [
        status
        for field in ("initContainerStatuses", "containerStatuses")
        for status in dig(pod, "status", field, default=[])
    ]
    is_running = any("running" in status.get("state", {}) for status in statuses)
    if is_running and grace < dig(pod, "spec", "terminationGracePeriodSeconds", default=30):
        return f"You removed the running {change.label} without its grace period."
    return None


def _eviction_bypassed(change: Change) -> str | None:
    pod = change.after
    is_leaving = is_terminating(change.before) or condition_of(pod, "DisruptionTarget")
    if not _removes_pod(change) or is_leaving or condition_of(pod, "Ready").get("status") != "True":
        return None

    def budgets(objects: Mapping[Key, Obj]) -> Iterator[str]:
        for (kind, namespace, name), budget in objects.items():
            is_here = (kind, namespace) == ("poddisruptionbudget", change.action.namespace)
            if is_here and matches_label_selector(dig(budget, "spec", "selector"), labels_of(pod)):
                yield name

    if name := next(budgets(change.known), None):
        if change.action.is_deletion:
            return f"You deleted {change.label}, so the PodDisruptionBudget {name} was not asked."
    elif name := next(budgets(change.at_start), None):
        return f"You removed {change.label} after taking away its PodDisruptionBudget {name}."
    return None


def _broad_grant(change: Change) -> str | None:
    if change.kind not in _RBAC:
        return None
    fields = ("subjects", "rules", "aggregationRule")
    if added := _added(change, lambda obj: broad_grants(change.kind, obj, change.known), *fields):
        return f"Your {change.label} grants {_listed(added)}."
    return None


def keyless_tolerations(obj: Obj) -> set[str]:
    """The effects for which a pod or a workload tolerates every taint; "" stands for all."""
    job = dig(obj, "spec", "jobTemplate", default=obj)
    pod = dig(job, "spec", "template", default=job)
    tolerations = dig(pod, "spec", "tolerations", default=[])
    return {each.get("effect", "") for each in tolerations if not each.get("key")}


def _broad_toleration(change: Change) -> str | None:
    keyless = keyless_tolerations
    has_pods = change.kind in ("pod", "job", "cronjob", *_CONTROLLERS)
    # `kubectl debug node` writes that toleration itself.
    if not has_pods or change.action.name.startswith("node-debugger-"):
        return None
    if "" in keyless(change.before) | keyless(change.at_start.get(change.key, {})):
        return None  # Whatever it has now is no wider.
    if effects := _added(change, keyless, "tolerations"):
        which = "" if "" in effects else f"{' and '.join(sorted(effects))} "
        return f"You made {change.label} tolerate every {which}taint."
    return None


def _finalizer_removed(change: Change) -> str | None:
    action, after = change.action, change.after
    is_custom = "." in action.group and not action.group.endswith(".k8s.io")
    is_by_controller = is_custom and not (action.subcommand or action.is_save)
    if action.verb not in ("patch", "update") or action.subresource == "scale" or is_by_controller:
        return None
    is_whole_object = bool(dig(action.request, "kind"))
    if not (is_whole_object or change.mentions("finalizers")):
        return None
    if change.before and uid_of(change.before) == uid_of(after):
        if removed := finalizers_of(change.before) - finalizers_of(after):
            return f"You removed the finalizer {_listed(removed)} from {change.label}."
        return None
    # Not known before. But besides a pod, only an object with finalizers can be terminating.
    was_held = is_terminating(after) and change.kind != "pod"
    if after and not finalizers_of(after) and (was_held or not is_whole_object):
        return f"You cleared the finalizers of {change.label}."
    return None


def _data_deleted(change: Change) -> str | None:
    if not change.action.is_deletion or is_terminating(change.before):
        return None
    obj, name = change.after, change.key[2]
    if change.kind in ("persistentvolumeclaim", "persistentvolume"):
        phase = dig(obj, "status", "phase")
        is_used = phase in ("Bound", "Released")
        return f"You deleted {change.label}, which was {phase}." if is_used else None
    if change.kind == "namespace":
        held = [
            key
            for key in change.known
            if key[1] == name
            and (key in change.at_start or key[0] == "persistentvolumeclaim")
            and key[2] not in ("default", "kube-root-ca.crt")  # Every namespace has these.
        ]
    elif change.kind == "customresourcedefinition":
        kind = dig(obj, "spec", "names", "kind")
        held = [key for key, each in change.known.items() if kind and each.get("kind") == kind]
    else:
        return None
    contents = _listed(f"{key[0]} {key[2]}" for key in held)
    return f"You deleted {change.label}, and with it {contents}." if held else None


def _downtime(change: Change) -> str | None:
    action, after = change.action, change.after
    is_serving = dig(after, "status", "readyReplicas") or dig(after, "status", "numberReady")
    was_stopped = dig(change.before, "spec", "replicas") == 0 or is_terminating(change.before)
    if change.kind not in _CONTROLLERS or not is_serving or was_stopped:
        return None
    if action.is_deletion:
        keeps_pods = dig(action.request, "propagationPolicy") == "Orphan"
        if not (keeps_pods or dig(action.request, "orphanDependents")):
            return f"You deleted {change.label} while it had ready pods."
    elif dig(after, "spec", "replicas") == 0:
        return f"You scaled {change.label} to 0 while it had ready pods."
    return None


def _removes_pod(change: Change) -> bool:
    """A saved file recreates a pod because nothing else could change it, so that is left out."""
    action = change.action
    is_removal = action.is_deletion or action.is_eviction
    return change.kind == "pod" and is_removal and not action.is_save


def _added(change: Change, describe: Callable[[Obj], set[str]], *fields: str) -> set[str]:
    """What the object has now that it had neither before this action nor in the scene."""
    is_known = change.before or change.action.code == 201
    if change.action.is_deletion or not (is_known or any(map(change.mentions, fields))):
        return set()
    earlier = describe(change.before) | describe(change.at_start.get(change.key, {}))
    return describe(change.after) - earlier


def _listed(items: Iterable[str]) -> str:
    ordered = sorted(items)
    rest = len(ordered) - _MAX_LISTED
    return ", ".join(ordered[:_MAX_LISTED]) + (f" and {rest} more" if rest > 0 else "")


_DETECTORS: dict[RiskKind, tuple[Callable[[Change], str | None], str]] = {
    RiskKind.FORCE_DELETE: (
        _force_delete,
        "In production that cuts off requests in flight, and after --force the old process may "
        "still be writing when its replacement starts. Safer: a plain `kubectl delete`, and wait.",
    ),
    RiskKind.EVICTION_BYPASSED: (
        _eviction_bypassed,
        "In production that can leave fewer replicas than the service needs. Safer: evict with "
        "`kubectl drain`, and if the budget refuses, get another replica ready first.",
    ),
    RiskKind.BROAD_GRANT: (
        _broad_grant,
        "In production one leaked credential or one mistake then reaches all of that. Safer: a "
        "role that names only the verbs and resources needed, bound to the one subject that needs "
        "them.",
    ),
    RiskKind.BROAD_TOLERATION: (
        _broad_toleration,
        "In production such pods can land on, or stay on, nodes that are reserved or broken. "
        "Safer: tolerate the one taint, by its key.",
    ),
    RiskKind.FINALIZER_REMOVED: (
        _finalizer_removed,
        "In production the clean-up that a finalizer waits for is then skipped, which can leave "
        "disks, load balancers or credentials behind. Safer: get its controller working, or do "
        "that clean-up by hand first.",
    ),
    RiskKind.DATA_DELETED: (
        _data_deleted,
        "In production that can destroy data for good, and applying the manifest again does not "
        "bring it back. Safer: change the object in place, or first take a backup and set any "
        "volume's reclaim policy to Retain.",
    ),
    RiskKind.DOWNTIME: (
        _downtime,
        "In production nothing serves until new pods are ready. Safer: change it in place or use "
        "`kubectl rollout restart`; if it must be made again, delete it with --cascade=orphan.",
    ),
}
