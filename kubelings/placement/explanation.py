"""The whole answer to "why is this pod Pending?", as data for any front end to show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kubelings.kube.objects import Obj, condition_of, dig, name_of, node_of
from kubelings.placement import census, readiness
from kubelings.placement.blind_spots import blind_spots
from kubelings.placement.cluster_state import ClusterState, home_of
from kubelings.placement.fit import explain, moved
from kubelings.placement.message import SchedulerMessage, parse_message
from kubelings.placement.reasons import Cause, NodeFit, Reason
from kubelings.placement.remedy import (
    Change,
    Cost,
    Edit,
    Remedy,
    patch_command,
    smallest_change,
    where_to_edit,
)
from kubelings.placement.scheduling_status import (
    State,
    gates_of,
    scheduler_of,
    standing_of,
)

# A pod in one of these needs no node, so its table shows where a pod like it could go.
SETTLED = (State.PLACED, State.NOT_STARTED, State.OVER)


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
    state: State
    summary: str
    message: SchedulerMessage
    nodes: tuple[NodeFit, ...]
    remedy: Remedy | None
    notes: tuple[str, ...]

    def groups(self) -> list[Group]:
        """The commonest reason first."""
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


def explain_pod(pod: Obj, world: ClusterState) -> Explanation:
    """For a pod in any state. Its PodScheduled condition is read, since events can be stale."""
    standing = standing_of(pod, world)
    scheduled = condition_of(pod, "PodScheduled")
    message = parse_message("" if node_of(pod) else scheduled.get("message", ""))
    fits = explain(moved(pod) if standing.state in SETTLED else pod, world)
    remedy = _remedy(pod, standing.state, fits, world)
    notes = list(blind_spots(pod, world))
    if standing.state is State.UNSCHEDULABLE:
        notes += _disagreements(pod, fits, message)
        fits = _overruled(fits, message)
    return Explanation(
        name_of(pod),
        home_of(pod),
        standing.state,
        f"Pod {name_of(pod)} {standing.summary}",
        message,
        tuple(_with_readiness_rules(fits, world)),
        remedy,
        tuple(notes),
    )


def _remedy(pod: Obj, state: State, fits: Sequence[NodeFit], world: ClusterState) -> Remedy | None:
    if state in SETTLED or dig(pod, "status", "nominatedNodeName"):
        return None
    first: list[Change] = []
    if gates := gates_of(pod):
        text = f"Once what it waits for is done, remove the gate {' and '.join(gates)}"
        command = patch_command(pod, {"op": "remove", "path": "/spec/schedulingGates"})
        first.append(Change(text, Cost.SLIP, command=command))
    if state is State.NO_SCHEDULER:
        text = f"Start scheduler {scheduler_of(pod)}, or remove spec.schedulerName"
        first.append(Change(text, Cost.SLIP, Edit.NEW_POD))
    if node_of(pod):
        text = "Leave spec.nodeName out, so that the scheduler chooses"
        first.append(Change(text, Cost.SLIP, Edit.NEW_POD))
        fits = explain(moved(pod), world)
    rest = smallest_change(pod, fits, world) or Remedy("", ())
    changes = (*first, *rest.changes)
    return Remedy(rest.node, changes, where_to_edit(pod, changes)) if changes else None


def _disagreements(pod: Obj, fits: Sequence[NodeFit], message: SchedulerMessage) -> Iterator[str]:
    if nominated := dig(pod, "status", "nominatedNodeName"):
        yield f"The scheduler is making room on {nominated} by evicting pods of lower priority."
    elif unmodelled := [each.text for each in message.clauses if each.cause is None]:
        yield f"The scheduler gives a reason that is not modelled here: {'; '.join(unmodelled)}."
    elif fits and census.predicted(pod, fits) != census.reported(message):
        yield (
            "The scheduler's counts differ from this table. Its message is from its last try, and "
            "the cluster may have changed since; it tries again within five minutes. It may also "
            "see or apply something that this table does not."
        )


def _overruled(fits: Sequence[NodeFit], message: SchedulerMessage) -> list[NodeFit]:
    """The scheduler said that no node fits, so none is shown to."""
    unmodelled = [each for each in message.clauses if each.cause is None]
    plugins = {each.plugin for each in unmodelled}
    detail = "passes every filter checked here, yet the scheduler refused it at its last try"
    if unmodelled:
        detail += f" ({'; or '.join(each.words for each in unmodelled)})"
    plugin = plugins.pop() if len(plugins) == 1 else ""
    refusal = (Reason(plugin or "Scheduler", detail),)
    return [replace(fit, reasons=refusal) if fit.fits else fit for fit in fits]


def _with_readiness_rules(fits: Sequence[NodeFit], world: ClusterState) -> Iterator[NodeFit]:
    nodes = {name_of(node): node for node in world.nodes}

    def told_in_full(reason: Reason, node: Obj) -> Reason:
        if reason.cause is not Cause.TAINT or not readiness.is_readiness_taint(reason.subject):
            return reason
        told = f"{reason.summary}: {readiness.account_for(reason.subject, node, world)}"
        return replace(reason, detail=told, summary=told)

    for fit in fits:
        yield NodeFit(fit.name, tuple(told_in_full(each, nodes[fit.name]) for each in fit.reasons))
