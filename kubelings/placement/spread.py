"""PodTopologySpread: the constraints that say DoNotSchedule."""

from collections.abc import Iterator
from dataclasses import dataclass

from kubelings.kube import selectors
from kubelings.kube.objects import Obj, dig, is_terminating
from kubelings.kube.taints import hard_taints, untolerated
from kubelings.placement.cluster_state import FilterContext, namespace_or_default, raw_labels
from kubelings.placement.reasons import Cause, FilterFailure, NodeTest


@dataclass(frozen=True)
class Skew:
    key: str
    skew: int
    allowed: int


@dataclass(frozen=True)
class _Tally:
    """One constraint's count of matching pods in each domain."""

    key: str
    max_skew: int
    selector: Obj | None
    counts: dict[str, int]
    arriving: int  # 1 if the pod matches its own selector.
    least: int
    least_in_words: str


def pod_topology_spread(context: FilterContext) -> NodeTest:
    constraints = [
        each
        for each in dig(context.pod, "spec", "topologySpreadConstraints", default=())
        if each.get("whenUnsatisfiable") == "DoNotSchedule"
    ]
    # A node that lacks the key of any one constraint is counted by none of them.
    keys = {each["topologyKey"] for each in constraints}
    labelled = [node for node in context.cluster.nodes if keys <= raw_labels(node).keys()]
    tallies = [_count(constraint, labelled, context) for constraint in constraints]
    return lambda node: (reason for tally in tallies for reason in _judge(tally, node))


def _count(constraint: Obj, nodes: list[Obj], context: FilterContext) -> _Tally:
    key, labels = constraint["topologyKey"], raw_labels(context.pod)
    selector = selectors.narrowed(
        constraint.get("labelSelector"), constraint.get("matchLabelKeys") or (), "In", labels
    )
    # Here alone, an empty selector counts no pod.
    counts_pods = selector is not None and any(selector.values())
    counts: dict[str, int] = {}
    for node in nodes:
        if _takes_part(node, constraint, context.pod):
            domain = raw_labels(node)[key]
            counts[domain] = counts.get(domain, 0) + sum(
                counts_pods
                and namespace_or_default(other) == context.namespace
                and not is_terminating(other)
                and selectors.matches_label_selector(selector, raw_labels(other))
                for other in context.pods_on(node)
            )
    if len(counts) < (min_domains := constraint.get("minDomains") or 1):
        least, words = 0, f"0 (minDomains is {min_domains}; {len(counts)} take part)"
    else:
        least, emptiest = min((count, domain) for domain, count in counts.items())
        words = f"{least} in {emptiest}"
    arriving = int(selectors.matches_label_selector(selector, labels))
    return _Tally(key, constraint["maxSkew"], selector, counts, arriving, least, words)


def _takes_part(node: Obj, constraint: Obj, pod: Obj) -> bool:
    """Whether a node counts. By default a tainted one does, and so can hold a spread back."""
    if constraint.get("nodeAffinityPolicy") != "Ignore" and not selectors.matches_node(pod, node):
        return False
    return constraint.get("nodeTaintsPolicy") != "Honor" or not untolerated(pod, hard_taints(node))


def _judge(tally: _Tally, node: Obj) -> Iterator[FilterFailure]:
    domain = raw_labels(node).get(tally.key)
    if domain is None:
        yield FilterFailure.of(
            Cause.SPREAD_LABEL, f"no {tally.key} label to spread over", tally.key
        )
        return
    here = tally.counts.get(domain, 0) + tally.arriving
    if (skew := here - tally.least) > tally.max_skew:
        yield FilterFailure.of(
            Cause.SPREAD_SKEW,
            f"{tally.key}={domain} would hold {here} of the pods "
            f"{selectors.format_label_selector(tally.selector)} against {tally.least_in_words}: "
            f"a skew of {skew}, and maxSkew is {tally.max_skew}",
            Skew(tally.key, skew, tally.max_skew),
            f"the spread over {tally.key} would pass maxSkew {tally.max_skew}",
        )
