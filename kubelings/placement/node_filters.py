"""The filters that look at one node and the pods on it, and at nothing else."""

from collections.abc import Iterator

from kubelings.kube import selectors
from kubelings.kube.objects import Obj, dig, name_of, node_of
from kubelings.kube.quantity import format_amount
from kubelings.kube.taints import CORDON_TAINT, format_taint, hard_taints, untolerated
from kubelings.placement.cluster_state import Survey
from kubelings.placement.ports import clashing_ports
from kubelings.placement.reasons import Cause, NodeTest, Reason
from kubelings.placement.resources import Shortage, pod_requests, shortages_of


def node_unschedulable(survey: Survey) -> NodeTest:
    minds_cordons = bool(untolerated(survey.pod, [CORDON_TAINT]))

    def test(node: Obj) -> Iterator[Reason]:
        if minds_cordons and dig(node, "spec", "unschedulable"):
            yield Reason.of(Cause.CORDONED, "cordoned (spec.unschedulable is true)")

    return test


def node_name(survey: Survey) -> NodeTest:
    named = node_of(survey.pod)

    def test(node: Obj) -> Iterator[Reason]:
        if named and named != name_of(node):
            yield Reason.of(Cause.OTHER_NODE_NAMED, f"spec.nodeName is {named}", named)

    return test


def taint_toleration(survey: Survey) -> NodeTest:
    def test(node: Obj) -> Iterator[Reason]:
        for taint in untolerated(survey.pod, hard_taints(node)):
            summary = f"taint {format_taint(taint)} is not tolerated"
            yield Reason.of(Cause.TAINT, summary + _near_miss(survey.pod, taint), taint)

    return test


def _near_miss(pod: Obj, taint: Obj) -> str:
    """What is wrong with a toleration that was plainly meant for this taint."""
    for toleration in dig(pod, "spec", "tolerations", default=()):
        if toleration.get("key") != taint.get("key"):
            continue
        faults = []
        value = toleration.get("value") or ""
        if toleration.get("operator") != "Exists" and value != (taint.get("value") or ""):
            faults.append(f"value {value}" if value else "no value")
        if toleration.get("effect") not in (None, "", taint.get("effect")):
            faults.append(f"effect {toleration['effect']}")
        if faults:
            return f" (the pod's toleration has {' and '.join(faults)})"
    return ""


def node_affinity(survey: Survey) -> NodeTest:
    required = selectors.required_node_affinity(survey.pod)

    def test(node: Obj) -> Iterator[Reason]:
        for miss in selectors.node_selector_misses(survey.pod, node):
            summary = f"nodeSelector wants {selectors.format_requirement(miss.requirement)}"
            yield Reason.of(Cause.NODE_LABELS, f"nodeSelector wants {miss}", miss, summary)
        if not selectors.matches_terms(required, node):
            detail, summary = describe_missed_terms(required, node)
            yield Reason.of(
                Cause.NODE_LABELS, f"node affinity {detail}", required, f"node affinity {summary}"
            )

    return test


def describe_missed_terms(node_selector: Obj | None, node: Obj) -> tuple[str, str]:
    """Why no term matches: with the node's own labels, and without them."""
    terms = selectors.terms_of(node_selector)
    details, summaries = [], []
    for number, term in enumerate(terms, 1):
        lead = f"term {number} " if len(terms) > 1 else ""
        if misses := selectors.term_misses(term, node):
            wanted = (selectors.format_requirement(miss.requirement) for miss in misses)
            details.append(f"{lead}wants {' and '.join(map(str, misses))}")
            summaries.append(f"{lead}wants {' and '.join(wanted)}")
        else:
            details.append(f"{lead or 'term '}is empty, and so matches no node")
            summaries.append(details[-1])
    return "; ".join(details) or "has no terms", "; ".join(summaries) or "has no terms"


def node_ports(survey: Survey) -> NodeTest:
    def test(node: Obj) -> Iterator[Reason]:
        for clash in clashing_ports(survey.pod, survey.pods_on(node)):
            summary = f"hostPort {clash.port} is taken"
            yield Reason.of(Cause.HOST_PORT, f"{summary} by pod {clash.holder}", clash, summary)

    return test


def node_resources_fit(survey: Survey) -> NodeTest:
    requests = pod_requests(survey.pod)
    return lambda node: map(_describe_shortage, shortages_of(requests, node, survey.pods_on(node)))


def _describe_shortage(shortage: Shortage) -> Reason:
    resource = shortage.resource
    if resource == "pods":
        detail = f"pods: holds {shortage.used}, and allows {shortage.capacity}"
        return Reason.of(Cause.POD_COUNT, detail, shortage, "pods: no room for one more")
    asked = f"{resource}: {format_amount(resource, shortage.requested)} asked"
    if not shortage.capacity:
        return Reason.of(Cause.RESOURCE, f"{asked}, and the node has none", shortage)
    free, capacity = (
        format_amount(resource, amount, round_down=True)
        for amount in (shortage.free, shortage.capacity)
    )
    detail = f"{asked}, {free} free of {capacity}"
    return Reason.of(Cause.RESOURCE, detail, shortage, f"{asked}, less than that free")
