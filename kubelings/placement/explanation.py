"""The whole answer to "why is this pod Pending?", as data for any front end to show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kubelings.kube.objects import Obj, condition_of, dig, name_of, node_of
from kubelings.placement import node_counts, readiness
from kubelings.placement.blind_spots import blind_spots
from kubelings.placement.cluster_state import ClusterState, namespace_or_default
from kubelings.placement.fit import explain, moved
from kubelings.placement.message import SchedulerMessage, parse_message
from kubelings.placement.reasons import Cause, FilterFailure, NodeFit
from kubelings.placement.scheduling_status import (
    SchedulingState,
    gates_of,
    scheduler_of,
    scheduling_status_of,
)
from kubelings.placement.suggestion import (
    Cost,
    Edit,
    SuggestedEdit,
    Suggestion,
    patch_command,
    smallest_change,
    where_to_edit,
)

# A pod in one of these needs no node, so its table shows where a pod like it could go.
SETTLED = (SchedulingState.PLACED, SchedulingState.NOT_STARTED, SchedulingState.OVER)


@dataclass(frozen=True)
class Group:
    """The nodes that share one reason. A node is in a group for each reason that it has."""

    filter: str
    summary: str
    nodes: tuple[str, ...]
    only_reason_on: int


@dataclass(frozen=True)
class Explanation:
    pod: str
    namespace: str
    state: SchedulingState
    summary: str
    message: SchedulerMessage
    nodes: tuple[NodeFit, ...]
    remedy: Suggestion | None
    notes: tuple[str, ...]

    def groups(self) -> list[Group]:
        """Group the nodes by reason, the commonest first."""
        members: dict[tuple[str, str], list[str]] = defaultdict(list)
        alone: dict[tuple[str, str], int] = defaultdict(int)
        for fit in self.nodes:
            keys = dict.fromkeys((each.filter, each.summary or each.detail) for each in fit.reasons)
            for key in keys:
                members[key].append(fit.name)
                alone[key] += len(keys) == 1
        groups = (Group(*key, tuple(names), alone[key]) for key, names in members.items())
        return sorted(groups, key=lambda group: -len(group.nodes))

    def to_json(self) -> Obj:
        remedy = self.remedy
        return {
            "pod": self.pod,
            "namespace": self.namespace,
            "state": self.state.value,
            "summary": self.summary,
            "nodes": [
                {
                    "name": fit.name,
                    "fits": fit.fits,
                    "reasons": [{"filter": r.filter, "detail": r.detail} for r in fit.reasons],
                }
                for fit in self.nodes
            ],
            "scheduler_message": self.message.text,
            "scheduler_message_in_words": self.message.plain_words(),
            "smallest_change": remedy
            and {
                "node": remedy.node,
                "changes": [{"text": c.text, "command": c.command} for c in remedy.changes],
                "where": remedy.where,
            },
            "notes": list(self.notes),
        }


def explain_pod(pod: Obj, cluster: ClusterState) -> Explanation:
    """Explain a pod in any state, from its PodScheduled condition, since events can be stale."""
    scheduling = scheduling_status_of(pod, cluster)
    scheduled = condition_of(pod, "PodScheduled")
    message = parse_message("" if node_of(pod) else scheduled.get("message", ""))
    fits = explain(moved(pod) if scheduling.state in SETTLED else pod, cluster)
    remedy = _remedy(pod, scheduling.state, fits, cluster)
    notes = list(blind_spots(pod, cluster))
    if scheduling.state is SchedulingState.UNSCHEDULABLE:
        notes += _disagreements(pod, fits, message)
        fits = _overruled(fits, message)
    return Explanation(
        name_of(pod),
        namespace_or_default(pod),
        scheduling.state,
        f"Pod {name_of(pod)} {scheduling.summary}",
        message,
        tuple(_with_readiness_rules(fits, cluster)),
        remedy,
        tuple(notes),
    )


def _remedy(
    pod: Obj, state: SchedulingState, fits: Sequence[NodeFit], cluster: ClusterState
) -> Suggestion | None:
    if state in SETTLED or dig(pod, "status", "nominatedNodeName"):
        return None
    first: list[SuggestedEdit] = []
    if gates := gates_of(pod):
        text = f"Once what it waits for is done, remove the gate {' and '.join(gates)}"
        command = patch_command(pod, {"op": "remove", "path": "/spec/schedulingGates"})
        first.append(SuggestedEdit(text, Cost.SLIP, command=command))
    if state is SchedulingState.NO_SCHEDULER:
        text = f"Start scheduler {scheduler_of(pod)}, or remove spec.schedulerName"
        first.append(SuggestedEdit(text, Cost.SLIP, Edit.NEW_POD))
    if node_of(pod):
        text = "Leave spec.nodeName out, so that the scheduler chooses"
        first.append(SuggestedEdit(text, Cost.SLIP, Edit.NEW_POD))
        fits = explain(moved(pod), cluster)
    rest = smallest_change(pod, fits, cluster) or Suggestion("", ())
    changes = (*first, *rest.changes)
    return Suggestion(rest.node, changes, where_to_edit(pod, changes)) if changes else None


def _disagreements(pod: Obj, fits: Sequence[NodeFit], message: SchedulerMessage) -> Iterator[str]:
    if nominated := dig(pod, "status", "nominatedNodeName"):
        yield f"The scheduler is making room on {nominated} by evicting pods of lower priority."
    elif unmodelled := [each.text for each in message.clauses if each.cause is None]:
        yield f"The scheduler gives a reason that is not modelled here: {'; '.join(unmodelled)}."
    elif fits and node_counts.predicted(pod, fits) != node_counts.reported(message):
        yield (
            "The scheduler's counts differ from this table. Its message is from its last try, and "
            "the cluster may have changed since; it tries again within five minutes. It may also "
            "see or apply something that this table does not."
        )


def _overruled(fits: Sequence[NodeFit], message: SchedulerMessage) -> list[NodeFit]:
    """Mark the nodes that seem to fit as refused, since the scheduler said that none does."""
    unmodelled = [each for each in message.clauses if each.cause is None]
    plugins = {each.plugin for each in unmodelled}
    detail = "passes every filter checked here, yet the scheduler refused it at its last try"
    if unmodelled:
        detail += f" ({'; or '.join(each.words for each in unmodelled)})"
    plugin = plugins.pop() if len(plugins) == 1 else ""
    refusal = (FilterFailure(plugin or "Scheduler", detail),)
    return [replace(fit, reasons=refusal) if fit.fits else fit for fit in fits]


def _with_readiness_rules(fits: Sequence[NodeFit], cluster: ClusterState) -> Iterator[NodeFit]:
    nodes = {name_of(node): node for node in cluster.nodes}

    def told_in_full(reason: FilterFailure, node: Obj) -> FilterFailure:
        if reason.cause is not Cause.TAINT or not readiness.is_readiness_taint(reason.subject):
            return reason
        told = f"{reason.summary}: {readiness.explain_taint(reason.subject, node, cluster)}"
        return replace(reason, detail=told, summary=told)

    for fit in fits:
        yield NodeFit(fit.name, tuple(told_in_full(each, nodes[fit.name]) for each in fit.reasons))
