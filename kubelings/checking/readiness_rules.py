"""Goals about NodeReadinessRules, judged by what they do to nodes, now and after a change.

A node is *fenced* while a rule keeps its taint there. Rules are read together, since one rule
with two conditions and two rules with one each are equally good.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from kubelings.addons.readiness.rule import KIND, Rule, statuses_of, taints_of
from kubelings.checking.goals import Goal, guard, listed
from kubelings.checking.snapshot import Snapshot
from kubelings.kube.objects import Obj, dig, is_terminating, labels_of, name_of
from kubelings.placement.taints import READINESS_PREFIX

MISSING = "missing"

_STATUSES = ("True", "False", "Unknown", MISSING)
_KUBELETS_OWN = ("Ready", "MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable")


class Rules:
    """The rules that are in force. Only those with `effect` count as fencing a node."""

    def __init__(self, cluster: Snapshot, effect: str = "NoSchedule") -> None:
        self._cluster = cluster
        self._effect = effect
        live = [Rule(obj) for obj in cluster.all(KIND) if not is_terminating(obj)]
        self._enforced = [rule for rule in live if not rule.dry_run]

    def fence(self, name: str) -> Goal:
        node = self._cluster.get("Node", name)
        unmet = [rule for rule in self._fencing(node) if not rule.is_met_by(node)]
        held = [r for r in unmet if r.has_tainted(node) and not r.has_finished_with(node)]
        seen = f"by {held[0].name}" if held else f"no rule keeps a {self._effect} taint there"
        clash = self._clash(node)
        return Goal(f"A rule fences {name}", bool(held) and not clash, clash or seen)

    def leave_open(self, *names: str) -> Goal:
        problem = next((p for name in names for p in self._closures(name)), "")
        text = f"{listed(names)} {'is' if len(names) == 1 else 'are'} not fenced"
        return Goal(text, not problem, problem or "no readiness taint")

    def ignore(self, *names: str) -> Goal:
        chosen = [
            f"{rule.name} selects {name}"
            for name in names
            for rule in self._selecting(self._cluster.get("Node", name))
        ]
        return Goal(f"No rule selects {listed(names, 'or')}", not chosen, [*chosen, "none does"][0])

    def track(self, text: str, names: Sequence[str], healthy: Mapping[str, Sequence[str]]) -> Goal:
        """For life, each node is fenced exactly while some condition has no healthy value."""
        problem = next((p for name in names for p in self._misjudgements(name, healthy)), "")
        return Goal(text, not problem, problem or "whatever it reports next")

    def hold_newcomer(self, text: str, like: str, statuses: Mapping[str, str]) -> Goal:
        """A node that joins with the labels of `like`, and reports this, would be fenced."""
        node = _reporting(self._cluster.get("Node", like), statuses)
        is_held = any(not rule.is_met_by(node) for rule in self._fencing(node))
        return Goal(
            text, is_held, "it would be fenced" if is_held else "it would take pods at once"
        )

    def keep(self, name: str) -> Goal:
        now, before = self._cluster.get(KIND, name), self._cluster.at_start(KIND, name)
        text = f"Rule {name} is as it was"
        if not now or is_terminating(now):
            return guard(Goal(text, False, "it has been deleted"))
        is_same = _meaning(now) == _meaning(before)
        return guard(Goal(text, is_same, "unchanged" if is_same else "changed"))

    def _selecting(self, node: Obj) -> list[Rule]:
        return [rule for rule in self._enforced if node and rule.selects(node)]

    def _fencing(self, node: Obj) -> list[Rule]:
        return [rule for rule in self._selecting(node) if rule.taint["effect"] == self._effect]

    def _clash(self, node: Obj) -> str:
        """Where they disagree, each would undo the other's work."""
        for one, other in combinations(self._selecting(node), 2):
            if one.taint_name == other.taint_name:
                return f"{one.name} and {other.name} would fight over one taint"
        return ""

    def _closures(self, name: str) -> Iterator[str]:
        if not (node := self._cluster.get("Node", name)):
            yield f"{name} has been deleted"
        for taint in taints_of(node):
            if taint["key"].startswith(READINESS_PREFIX):
                yield f"{name} has the taint {taint['key']}"
        # A new rule takes a moment to act, and a taint removed by hand a moment to return.
        for rule in self._selecting(node):
            if not rule.is_met_by(node) and not rule.has_finished_with(node):
                yield f"{name} does not meet {rule.name}"

    def _misjudgements(self, name: str, healthy: Mapping[str, Sequence[str]]) -> Iterator[str]:
        node = self._cluster.get("Node", name)
        if clash := self._clash(node):
            yield clash
        lasting = [rule for rule in self._fencing(node) if not rule.bootstrap_only]
        for values in product(_STATUSES, repeat=len(healthy)):
            statuses = dict(zip(healthy, values, strict=True))
            imagined = _reporting(node, statuses)
            is_fenced = any(not rule.is_met_by(imagined) for rule in lasting)
            if is_fenced == all(value in healthy[kind] for kind, value in statuses.items()):
                report = listed(f"{k.rpartition('/')[2]} {v}" for k, v in statuses.items())
                fate = "be fenced" if is_fenced else "stay open"
                yield f"once in service, {name} would {fate} with {report}"


def conditions_keep(cluster: Snapshot) -> Goal:
    """A guard for scenes in which no reporter would correct a condition written by hand."""
    changed = [
        name_of(before)
        for before in cluster.all_at_start("Node")
        if added_conditions(before) != added_conditions(cluster.get("Node", name_of(before)))
    ]
    seen = f"changed on {listed(changed)}" if changed else "unchanged"
    return guard(Goal("The conditions of the nodes are as they were", not changed, seen))


def added_conditions(node: Obj) -> dict[str, str]:
    """The status of each condition that is not one of Kubernetes' own."""
    return {kind: value for kind, value in statuses_of(node).items() if kind not in _KUBELETS_OWN}


def _reporting(node: Obj, statuses: Mapping[str, str]) -> Obj:
    merged = statuses_of(node) | dict(statuses)
    conditions = [{"type": k, "status": v} for k, v in merged.items() if v != MISSING]
    return {"metadata": {"labels": labels_of(node)}, "status": {"conditions": conditions}}


def _meaning(rule: Obj) -> Obj:
    return {"dryRun": False, **dig(rule, "spec", default={})}
