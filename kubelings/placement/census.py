"""The counts that the scheduler's message would give for our node table, to compare the two."""

from collections import Counter
from collections.abc import Sequence

from kubelings.kube import selectors
from kubelings.kube.objects import Obj
from kubelings.placement.message import SchedulerMessage
from kubelings.placement.reasons import Cause, NodeFit

# Nodes by cause and, for a shortage, by resource.
Census = Counter[tuple[Cause | None, str]]

# Found before any node is looked at, so the message holds nothing else.
_BEFORE_FILTERING = (Cause.CLAIM_UNUSABLE, Cause.CLAIM_UNBOUND, Cause.VOLUME_MISSING)
# The only plugins that give more than one reason for a node.
_GIVE_ALL_REASONS = ("NodeResourcesFit", "VolumeBinding")


def reported(message: SchedulerMessage) -> Census:
    census: Census = Counter()
    for clause in message.clauses:
        count = clause.count if clause.count is not None else message.total_nodes
        census[clause.cause, clause.resource] += count or 0
    return census


def predicted(pod: Obj, fits: Sequence[NodeFit]) -> Census:
    """Each node under its first failing filter only."""
    named = _nodes_named_by(pod)
    if named is not None and not named:
        return Counter({(Cause.NODE_LABELS, ""): len(fits)})
    causes = {reason.cause for fit in fits for reason in fit.reasons}
    for cause in _BEFORE_FILTERING:
        if cause in causes:
            return Counter({(cause, ""): len(fits)})

    census: Census = Counter()
    for fit in fits:
        if named is not None and fit.name not in named:
            census[Cause.NODE_LABELS, ""] += 1
        elif fit.reasons:
            plugin = fit.reasons[0].filter
            said = fit.reasons if plugin in _GIVE_ALL_REASONS else fit.reasons[:1]
            census.update(
                {
                    (each.cause, each.subject.resource if each.cause is Cause.RESOURCE else "")
                    for each in said
                    if each.filter == plugin
                }
            )
    return census


def _nodes_named_by(pod: Obj) -> set[str] | None:
    """When every affinity term names its node, as a DaemonSet's do, no other node is filtered."""
    terms = selectors.terms_of(selectors.required_node_affinity(pod))
    named: set[str] = set()
    for term in terms:
        fields = term.get("matchFields") or ()
        choices = [set(each["values"]) for each in fields if each["operator"] == "In"]
        if not choices:
            return None
        named |= set.intersection(*choices)
    return named if terms else None
