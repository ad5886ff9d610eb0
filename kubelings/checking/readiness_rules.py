"""Goals about NodeReadinessRules, judged by what they do to nodes, now and after a change.

Rules are read together, since one rule with two conditions and two rules with one each are
equally good.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import TYPE_CHECKING

from kubelings.addons.readiness.rule import KIND, Rule, statuses_of
from kubelings.checking.api_object import Subject
from kubelings.checking.errors import CheckError
from kubelings.checking.goals import Goal, guard, listed
from kubelings.kube.objects import Obj, dig, is_terminating, labels_of
from kubelings.kube.taints import EFFECTS, READINESS_PREFIX, taints_of

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot

MISSING = "missing"

_STATUSES = ("True", "False", "Unknown", MISSING)


class ReadinessRules(Subject):
    """The NodeReadinessRules in force. Only a taint with the effect that was asked for counts.

    `all` holds every rule, each with `selects(node)`, `is_met_by(node)` and
    `has_finished_with(node)`.
    """

    def __init__(self, cluster: "Snapshot", effect: str = "NoSchedule") -> None:
        if effect not in EFFECTS:
            raise CheckError(f'an effect is {listed(EFFECTS, "or")}, not "{effect}"')
        self._cluster = cluster
        self._effect = effect
        self.all = [Rule(obj) for obj in cluster.all(KIND) if not is_terminating(obj)]
        self._enforced = [rule for rule in self.all if not rule.dry_run]

    def at_start(self, name: str) -> Rule:
        """One rule as it was when the scene was set."""
        return Rule(self._cluster.at_start(KIND, name))

    def taint(self, name: str) -> Goal:
        """A rule keeps its taint on this node, and no other rule fights it."""
        node = self._cluster.get("Node", name)
        unmet = [rule for rule in self._tainting(node) if not rule.is_met_by(node)]
        held = [r for r in unmet if r.has_tainted(node) and not r.has_finished_with(node)]
        seen = (
            f"rule {held[0].name} keeps its taint there"
            if held
            else f"no rule keeps a {self._effect} taint there"
        )
        clash = self._clash(node)
        return Goal(f"A rule taints {name}", bool(held) and not clash, clash or seen)

    def leave_untainted(self, *names: str) -> Goal:
        """These nodes have no readiness taint, and meet every rule that selects them."""
        problem = next((p for name in names for p in self._reasons_to_taint(name)), "")
        text = f"{listed(names)} {'is' if len(names) == 1 else 'are'} not tainted"
        return Goal(text, not problem, problem or "no readiness taint")

    def ignore(self, *names: str) -> Goal:
        """No rule selects these nodes."""
        chosen = [
            f"{rule.name} selects {name}"
            for name in names
            for rule in self._selecting(self._cluster.get("Node", name))
        ]
        return Goal(f"No rule selects {listed(names, 'or')}", not chosen, [*chosen, ""][0])

    def track(self, text: str, names: Sequence[str], healthy: Mapping[str, Sequence[str]]) -> Goal:
        """For life, each node is tainted exactly while a condition has none of its healthy values.

        A value is `True`, `False`, `Unknown` or `missing`.
        """
        problem = next((p for name in names for p in self._misjudgements(name, healthy)), "")
        return Goal(text, not problem, problem or "true for every value of the conditions")

    def would_taint_new_node(self, text: str, like: str, statuses: Mapping[str, str]) -> Goal:
        """A node that joins with the labels of `like`, and reports this, would be tainted."""
        node = _reporting(self._cluster.get("Node", like), statuses)
        is_tainted = any(not rule.is_met_by(node) for rule in self._tainting(node))
        return Goal(
            text, is_tainted, "it would be tainted" if is_tainted else "it would take pods at once"
        )

    def keep(self, name: str) -> Goal:
        """A guard: this rule is as it was."""
        now, before = self._cluster.get(KIND, name), self._cluster.at_start(KIND, name)
        text = f"Rule {name} is as it was"
        if not now or is_terminating(now):
            return guard(Goal(text, False, "it has been deleted"))
        is_same = _meaning(now) == _meaning(before)
        return guard(Goal(text, is_same, "unchanged" if is_same else "changed"))

    def _selecting(self, node: Obj) -> list[Rule]:
        return [rule for rule in self._enforced if node and rule.selects(node)]

    def _tainting(self, node: Obj) -> list[Rule]:
        return [rule for rule in self._selecting(node) if rule.taint["effect"] == self._effect]

    def _clash(self, node: Obj) -> str:
        """Where they disagree, each would undo the other's work."""
        for one, other in combinations(self._selecting(node), 2):
            if one.taint_name == other.taint_name:
                return f"{one.name} and {other.name} would fight over one taint"
        return ""

    def _reasons_to_taint(self, name: str) -> Iterator[str]:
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
        lasting = [rule for rule in self._tainting(node) if not rule.bootstrap_only]
        for values in product(_STATUSES, repeat=len(healthy)):
            statuses = dict(zip(healthy, values, strict=True))
            imagined = _reporting(node, statuses)
            is_tainted = any(not rule.is_met_by(imagined) for rule in lasting)
            if is_tainted == all(value in healthy[kind] for kind, value in statuses.items()):
                report = listed(f"{k.rpartition('/')[2]} {v}" for k, v in statuses.items())
                fate = "be tainted" if is_tainted else "stay untainted"
                yield f"once in service, {name} would {fate} with {report}"


def _reporting(node: Obj, statuses: Mapping[str, str]) -> Obj:
    merged = statuses_of(node) | dict(statuses)
    conditions = [{"type": k, "status": v} for k, v in merged.items() if v != MISSING]
    return {"metadata": {"labels": labels_of(node)}, "status": {"conditions": conditions}}


def _meaning(rule: Obj) -> Obj:
    return {"dryRun": False, **dig(rule, "spec", default={})}
