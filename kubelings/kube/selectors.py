"""Label selectors, nodeSelector and node affinity: whether they match, and what missed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from kubelings.kube.objects import Obj, dig, name_of

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"

_INTEGER = re.compile(r"[+-]?0*[0-9]{1,19}")
_NAME = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_LABEL_KEY = re.compile(rf"(?:(?=[^/]{{1,253}}/){_DNS_LABEL}(?:\.{_DNS_LABEL})*/)?{_NAME}")
_LABEL_VALUE = re.compile(rf"(?:{_NAME})?")


@dataclass(frozen=True)
class Miss:
    """One requirement that a node fails, and the value that the node has for its key."""

    requirement: Obj
    actual: str | None

    def __str__(self) -> str:
        key = self.requirement.get("key")
        has = f"no {key} label" if self.actual is None else f"{key}={self.actual}"
        return f"{format_requirement(self.requirement)} (node has {has})"


def compares(actual: str, operator: str, bound: str) -> bool:
    """Evaluate Gt or Lt, which hold only between 64-bit integers."""
    if not all(
        len(text) < 100 and _INTEGER.fullmatch(text) and -(2**63) <= int(text) < 2**63
        for text in (actual, bound)
    ):
        return False
    if operator == "Gt":
        return int(actual) > int(bound)
    return operator == "Lt" and int(actual) < int(bound)


def meets(requirement: Obj, labels: Mapping[str, str]) -> bool:
    actual = labels.get(requirement.get("key", ""))
    values = requirement.get("values") or []
    match requirement.get("operator"):
        case "In":
            return actual in values
        case "NotIn":
            return actual not in values
        case "Exists":
            return actual is not None
        case "DoesNotExist":
            return actual is None
        case operator:
            if actual is None or len(values) != 1:
                return False
            return compares(actual, str(operator), str(values[0]))


def matches_label_selector(selector: Obj | None, labels: Mapping[str, str]) -> bool:
    """Whether a label selector selects these labels.

    As in Kubernetes, an empty selector matches everything, and a missing or invalid one nothing.
    A custom resource's schema may let an invalid one in.
    """
    if selector is None:
        return False
    for key, value in (selector.get("matchLabels") or {}).items():
        if labels.get(key) != value:
            return False
    return all(
        meets(each, labels)
        and _is_valid(each.get("key", ""), each.get("operator"), *(each.get("values") or ()))
        for each in selector.get("matchExpressions") or ()
    )


@lru_cache(maxsize=1024)
def _is_valid(key: str, operator: str | None, *values: str) -> bool:
    """Whether a label selector may hold this requirement. Gt and Lt are for node affinity only."""
    return (
        operator in (("In", "NotIn") if values else ("Exists", "DoesNotExist"))
        and _LABEL_KEY.fullmatch(key) is not None
        and all(map(_LABEL_VALUE.fullmatch, values))
    )


def narrowed(
    selector: Obj | None, keys: Iterable[str], operator: str, labels: Mapping[str, str]
) -> Obj | None:
    """The selector with a pod's own values for `matchLabelKeys` or `mismatchLabelKeys` added."""
    if selector is None:
        return None
    present = selector.get("matchExpressions") or []
    wanted = ({"key": k, "operator": operator, "values": [labels[k]]} for k in keys if k in labels)
    return selector | {"matchExpressions": present + [new for new in wanted if new not in present]}


def matches_node(pod: Obj, node: Obj) -> bool:
    """Whether a node meets both the nodeSelector and the required node affinity."""
    return not node_selector_misses(pod, node) and matches_terms(required_node_affinity(pod), node)


def required_node_affinity(pod: Obj) -> Obj | None:
    required: Obj | None = dig(pod, "spec", "affinity", "nodeAffinity", REQUIRED)
    return required


def node_selector_misses(pod: Obj, node: Obj) -> list[Miss]:
    labels = dig(node, "metadata", "labels", default={})
    return [
        Miss({"key": key, "operator": "In", "values": [value]}, labels.get(key))
        for key, value in dig(pod, "spec", "nodeSelector", default={}).items()
        if labels.get(key) != value
    ]


def terms_of(node_selector: Obj | None) -> list[Obj]:
    return list(dig(node_selector, "nodeSelectorTerms", default=()))


def matches_terms(node_selector: Obj | None, node: Obj) -> bool:
    """Whether a node meets any term. One with no requirement in it matches no node."""
    return node_selector is None or any(
        requirements_of(term) and not term_misses(term, node) for term in terms_of(node_selector)
    )


def requirements_of(term: Obj) -> list[Obj]:
    return [*(term.get("matchExpressions") or ()), *(term.get("matchFields") or ())]


def term_misses(term: Obj, node: Obj) -> list[Miss]:
    sources = {
        "matchExpressions": dig(node, "metadata", "labels", default={}),
        "matchFields": {"metadata.name": name_of(node)},
    }
    return [
        Miss(requirement, values.get(requirement.get("key")))
        for part, values in sources.items()
        for requirement in term.get(part) or ()
        if not meets(requirement, values)
    ]


def format_requirement(requirement: Obj) -> str:
    """Spell a requirement as `kubectl get -l` does."""
    key, values = requirement.get("key"), [str(each) for each in requirement.get("values") or ()]
    listed = ",".join(values)
    spellings = {
        "In": f"{key}={listed}" if len(values) == 1 else f"{key} in ({listed})",
        "NotIn": f"{key}!={listed}" if len(values) == 1 else f"{key} notin ({listed})",
        "Exists": f"{key}",
        "DoesNotExist": f"!{key}",
        "Gt": f"{key}>{listed}",
        "Lt": f"{key}<{listed}",
    }
    operator = str(requirement.get("operator"))
    return spellings.get(operator, f"{key} {operator} ({listed})")


def format_label_selector(selector: Obj | None) -> str:
    if selector is None:
        return "<no selector>"
    parts = [f"{key}={value}" for key, value in (selector.get("matchLabels") or {}).items()]
    parts += map(format_requirement, selector.get("matchExpressions") or ())
    return ",".join(parts) or "<any labels>"
