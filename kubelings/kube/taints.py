"""Taints, and the tolerations that answer them."""

from collections.abc import Iterable

from kubelings.kube.objects import Obj, dig
from kubelings.kube.selectors import compares

EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
CORDON_TAINT: Obj = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
BUILT_IN_TAINTS = "node.kubernetes.io/"  # The prefix of those that Kubernetes itself sets.
READINESS_PREFIX = "readiness.k8s.io/"


def parse_taint(text: str) -> Obj:
    """Read kubectl's spelling. An empty value is left out, as the API server leaves it out."""
    pair, _, effect = text.rpartition(":")
    key, _, value = pair.partition("=")
    if not key or effect not in EFFECTS:
        raise ValueError(
            f"{text!r} is not a taint: write key=value:Effect or key:Effect, "
            f"where Effect is one of {', '.join(EFFECTS)}"
        )
    return {"key": key, **({"value": value} if value else {}), "effect": effect}


def format_taint(taint: Obj) -> str:
    value = f"={taint['value']}" if taint.get("value") else ""
    return f"{taint.get('key', '')}{value}:{taint.get('effect', '')}"


def taints_of(node: Obj) -> list[Obj]:
    return list(dig(node, "spec", "taints", default=()))


def hard_taints(node: Obj) -> list[Obj]:
    """List the taints that filter. PreferNoSchedule only lowers a node's score."""
    return [taint for taint in taints_of(node) if taint.get("effect") != "PreferNoSchedule"]


def tolerates(toleration: Obj, taint: Obj) -> bool:
    """Whether a toleration matches. With no key or effect it matches any; no operator is Equal."""
    if any(toleration.get(part) not in (None, "", taint.get(part)) for part in ("key", "effect")):
        return False
    operator = toleration.get("operator") or "Equal"
    tolerated, actual = toleration.get("value") or "", taint.get("value") or ""
    if operator == "Equal":
        return tolerated == actual
    return operator == "Exists" or compares(actual, operator, tolerated)


def untolerated(pod: Obj, taints: Iterable[Obj]) -> list[Obj]:
    """List those of the taints that the pod does not tolerate, whatever their effect."""
    tolerations = dig(pod, "spec", "tolerations", default=())
    return [taint for taint in taints if not any(tolerates(each, taint) for each in tolerations)]
