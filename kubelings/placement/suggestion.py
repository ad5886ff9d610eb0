"""The smallest change that would let a pod onto some node.

Each reason has one narrow answer, and each answer a cost. The node whose answers cost least wins.
"""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, IntEnum

from kubelings.kube import selectors
from kubelings.kube.objects import Obj, dig, name_of
from kubelings.kube.quantity import format_amount
from kubelings.kube.taints import CORDON_TAINT, format_taint
from kubelings.placement import readiness
from kubelings.placement.cluster_state import ClusterState, namespace_or_default, raw_labels
from kubelings.placement.pod_affinity import some_of
from kubelings.placement.reasons import Cause, FilterFailure, NodeFit
from kubelings.placement.resources import Shortage


class Cost(IntEnum):
    """What an edit gives up. Honouring what the pod asks for costs less than giving it up."""

    SLIP = 2  # Puts right what looks like an oversight.
    REPAIR = 3  # Fixes a node or a claim, or asks for less.
    EXCEPTION = 4  # Lets the pod past a restriction that someone meant.
    CONCESSION = 8  # Gives up one of the pod's own rules.
    DRASTIC = 20


class Edit(Enum):
    CLUSTER = "cluster"
    LIVE_POD = "live pod"
    NEW_POD = "new pod"  # A field that no plain edit of a live pod can change.


@dataclass(frozen=True)
class SuggestedEdit:
    text: str
    cost: Cost
    edit: Edit = Edit.CLUSTER
    command: str = ""


@dataclass(frozen=True)
class Suggestion:
    node: str  # Empty if the changes do not aim at one node.
    changes: tuple[SuggestedEdit, ...]
    where: str = ""  # Where a change to the pod has to be made.


_Labels = set[tuple[str, str]]
_CONTROL_PLANE = ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master")
# These report the state of a node. A toleration would only hide it.
_SYMPTOMS = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "node.cilium.io/agent-not-ready",
    "ToBeDeletedByClusterAutoscaler",
    "karpenter.sh/",
)
# What to do about a reason whose answer needs only its subject.
_PLAIN_ANSWERS = {
    Cause.OTHER_NODE_NAMED: ("Remove spec.nodeName ({}), so that the scheduler chooses", Cost.SLIP),
    Cause.SPREAD_LABEL: ("Give {node} a {} label", Cost.EXCEPTION),
    Cause.CLAIM_IN_USE: ("Stop pod {}, which has the ReadWriteOncePod claim", Cost.REPAIR),
    Cause.CLAIM_UNBOUND: ("Supply a volume that matches claim {}", Cost.REPAIR),
    Cause.NO_VOLUME: ("Supply a volume for claim {} that {node} can reach", Cost.CONCESSION),
    Cause.VOLUME_ELSEWHERE: ("Move the data of claim {} to where {node} can reach", Cost.DRASTIC),
    Cause.VOLUME_ZONE: ("Move the data of volume {} to the zone of {node}", Cost.DRASTIC),
    Cause.POD_AFFINITY: ("Run a pod {} near {node}, or correct the pod affinity", Cost.CONCESSION),
}


def smallest_change(pod: Obj, fits: Sequence[NodeFit], cluster: ClusterState) -> Suggestion | None:
    """Suggest the cheapest edits that let a node fit. None if one fits, or there is no node."""
    if not fits or any(fit.fits for fit in fits):
        return None
    nodes = {name_of(node): node for node in cluster.nodes}
    labels_in_use = {label for node in cluster.nodes for label in raw_labels(node).items()}

    def answers(fit: NodeFit) -> tuple[SuggestedEdit, ...]:
        node = nodes[fit.name]
        changes = (_answer(reason, pod, node, cluster, labels_in_use) for reason in fit.reasons)
        return tuple(dict.fromkeys(changes))

    def size(option: tuple[NodeFit, tuple[SuggestedEdit, ...]]) -> tuple[int, float]:
        fit, changes = option
        short = [each.subject for each in fit.reasons if isinstance(each.subject, Shortage)]
        return sum(each.cost for each in changes), sum(1 - s.free / s.requested for s in short)

    best, changes = min(((fit, answers(fit)) for fit in fits), key=size)
    return Suggestion(best.name, changes, where_to_edit(pod, changes))


def where_to_edit(pod: Obj, changes: Sequence[SuggestedEdit]) -> str:
    edits = {change.edit for change in changes} - {Edit.CLUSTER}
    if edits and (owner := _owner(pod)):
        return f"Make changes to the pod in the template of {owner}."
    if Edit.NEW_POD in edits:
        return "Make changes to the pod in its manifest, and recreate it."
    return ""


def patch_command(pod: Obj, operation: Obj) -> str:
    patch = shlex.quote(json.dumps([operation], separators=(",", ":")))
    return f"kubectl patch pod {name_of(pod)} -n {namespace_or_default(pod)} --type=json -p {patch}"


def _owner(pod: Obj) -> str:
    for owner in dig(pod, "metadata", "ownerReferences", default=()):
        if owner.get("controller"):
            suffix = f"-{raw_labels(pod).get('pod-template-hash')}"
            if owner["kind"] == "ReplicaSet" and owner["name"].endswith(suffix):
                return f"Deployment {owner['name'].removesuffix(suffix)}"
            return f"{owner['kind']} {owner['name']}"
    return ""


def _answer(
    reason: FilterFailure, pod: Obj, node: Obj, cluster: ClusterState, labels_in_use: _Labels
) -> SuggestedEdit:
    name, subject = name_of(node), reason.subject
    match reason.cause:
        case Cause.CORDONED:
            return _uncordon(name)
        case Cause.TAINT:
            return _answer_taint(subject, pod, node, cluster)
        case Cause.NODE_LABELS:
            return _answer_labels(subject, node, labels_in_use)
        case Cause.POD_COUNT:
            excess = subject.used - subject.capacity + 1
            return SuggestedEdit(f"Move {excess} of the pods off {name}", Cost.EXCEPTION)
        case Cause.RESOURCE:
            return _answer_shortage(subject, name)
        case Cause.HOST_PORT:
            text = f"Drop or change hostPort {subject.port}, or stop pod {subject.holder}"
            return SuggestedEdit(text, Cost.EXCEPTION, Edit.NEW_POD)
        case Cause.CLAIM_UNUSABLE if isinstance(subject, str):
            return SuggestedEdit(
                f"Create claim {subject}, or correct the pod's claimName", Cost.REPAIR
            )
        case Cause.CLAIM_UNUSABLE | Cause.VOLUME_MISSING:
            return SuggestedEdit(f"Replace claim {name_of(subject)} with a usable one", Cost.REPAIR)
        case Cause.SPREAD_SKEW:
            text = (
                f"Make room in the emptiest {subject.key}, or raise that constraint's maxSkew "
                f"from {subject.allowed} to {subject.skew}"
            )
            return SuggestedEdit(text, Cost.CONCESSION, Edit.NEW_POD)
        case Cause.POD_ANTI_AFFINITY | Cause.REPELLED:
            text = f"Move {some_of(subject)} away, or make the anti-affinity only preferred"
            return SuggestedEdit(text, Cost.CONCESSION)
        case cause:
            assert cause is not None, "every filter names its cause"
            text, cost = _PLAIN_ANSWERS[cause]
            edit = Edit.NEW_POD if cause is Cause.OTHER_NODE_NAMED else Edit.CLUSTER
            return SuggestedEdit(text.format(subject, node=name), cost, edit)


def _uncordon(node: str) -> SuggestedEdit:
    text = f"Uncordon {node}, if its maintenance is over"
    return SuggestedEdit(text, Cost.SLIP, command=f"kubectl uncordon {node}")


def _answer_taint(taint: Obj, pod: Obj, node: Obj, cluster: ClusterState) -> SuggestedEdit:
    key, name = taint["key"], name_of(node)
    if key == CORDON_TAINT["key"] and dig(node, "spec", "unschedulable"):
        return _uncordon(name)
    if readiness.is_readiness_taint(taint):
        return SuggestedEdit(
            f"Make {name} ready: {readiness.explain_taint(taint, node, cluster)}", Cost.REPAIR
        )
    if key.startswith(_SYMPTOMS):
        text = f"Repair {name}, or wait for it: the taint {key} reports its state"
        return SuggestedEdit(text, Cost.REPAIR, command=f"kubectl describe node {name}")

    value = {"operator": "Equal", "value": taint["value"]} if taint.get("value") else {}
    toleration = {"key": key, "operator": "Exists", **value, "effect": taint["effect"]}
    present = dig(pod, "spec", "tolerations", default=())
    if key in _CONTROL_PLANE:
        cost, doubt = Cost.DRASTIC, ", if the pod really belongs on the control plane"
    elif any(each.get("key") == key for each in present):
        cost, doubt = Cost.SLIP, ", which the pod's present toleration just misses"
    else:
        cost, doubt = Cost.EXCEPTION, ", if the pod belongs on such a node"
    addition = (
        {"op": "add", "path": "/spec/tolerations/-", "value": toleration}
        if present
        else {"op": "add", "path": "/spec/tolerations", "value": [toleration]}
    )
    command = "" if _owner(pod) else patch_command(pod, addition)
    return SuggestedEdit(f"Tolerate {format_taint(taint)}{doubt}", cost, Edit.LIVE_POD, command)


def _answer_labels(
    subject: selectors.Miss | Obj, node: Obj, labels_in_use: _Labels
) -> SuggestedEdit:
    name = name_of(node)
    if isinstance(subject, selectors.Miss):
        field, misses = "nodeSelector", [subject]
    else:
        terms = filter(selectors.requirements_of, selectors.terms_of(subject))
        field = "node affinity"
        misses = min((selectors.term_misses(term, node) for term in terms), key=len, default=[])
    if not misses:
        return SuggestedEdit(
            "Give the node affinity a term that is not empty", Cost.SLIP, Edit.NEW_POD
        )
    wanted = " and ".join(selectors.format_requirement(miss.requirement) for miss in misses)
    if any(miss.requirement["key"] == "metadata.name" for miss in misses):
        return SuggestedEdit(f"Drop {wanted} from the {field}", Cost.DRASTIC, Edit.NEW_POD)
    if len(misses) == 1 and (meant := _likely_meaning(misses[0], node, labels_in_use)):
        return SuggestedEdit(f"In the {field}, change {wanted} to {meant}", Cost.SLIP, Edit.NEW_POD)
    text = f"Drop {wanted} from the {field}, or relabel {name} if its labels are wrong"
    return SuggestedEdit(text, Cost.CONCESSION, Edit.NEW_POD)


def _likely_meaning(miss: selectors.Miss, node: Obj, labels_in_use: _Labels) -> str:
    """The label that a typing slip was meant to be. One that some node has is no slip."""
    key, values = miss.requirement["key"], miss.requirement.get("values") or []
    if (
        miss.requirement["operator"] != "In"
        or len(values) != 1
        or (key, values[0]) in labels_in_use
    ):
        return ""
    labels, value = raw_labels(node), values[0]
    if miss.actual is not None:
        return f"{key}={miss.actual}" if _is_slip(value, miss.actual) else ""
    keys = (other for other in labels if labels[other] == value and _is_slip(key, other))
    return next((f"{other}={value}" for other in keys), "")


def _is_slip(typed: str, real: str) -> bool:
    return bool(get_close_matches(typed.lower(), [real.lower()], 1, 0.6))


def _answer_shortage(shortage: Shortage, node: str) -> SuggestedEdit:
    resource = shortage.resource
    requested = format_amount(resource, shortage.requested)
    if not shortage.capacity:
        text = f"Add a node that offers {resource}, or stop asking for it"
        return SuggestedEdit(text, Cost.DRASTIC, Edit.NEW_POD)
    lacking = format_amount(resource, shortage.requested + shortage.used - shortage.capacity)
    freeing = f"move pods that request {lacking} of {resource} off {node}"
    if not shortage.free:
        if shortage.requested > shortage.capacity:
            return SuggestedEdit(
                f"Add a node with {requested} of {resource} to spare", Cost.DRASTIC
            )
        return SuggestedEdit(f"To make room, {freeing}", Cost.EXCEPTION)
    free = format_amount(resource, shortage.free, round_down=True)
    text = f"Lower the pod's {resource} request from {requested} to {free} or less"
    if shortage.requested <= shortage.capacity:
        text += f", or {freeing}"
    return SuggestedEdit(text, Cost.REPAIR, Edit.NEW_POD)
