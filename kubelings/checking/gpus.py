"""Goals about GPU nodes. They judge the cards as well as the condition, which anyone can write."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from kubelings.addons import manifests
from kubelings.addons.gpu import cards, faults, judge, override, scrape
from kubelings.addons.gpu.vendors import BRAND_LABEL, CARDS, VENDORS, Vendor, canonical
from kubelings.addons.mirror import SYSTEM_NAMESPACE
from kubelings.addons.readiness.rule import KIND as RULE
from kubelings.checking.goals import Goal, all_of, guard, listed
from kubelings.checking.pod_facts import is_ready, node_of
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Workload
from kubelings.kube.objects import Obj, condition_of, dig, is_terminating, labels_of, name_of
from kubelings.placement.taints import READINESS_PREFIX

DEFAULTS = override.Override()
EVERY_CARD = range(CARDS)


class GpuNode:
    """A node that had cards when the scene was set."""

    def __init__(self, cluster: Snapshot, name: str) -> None:
        self._cluster = cluster
        self.name = name
        self.node = cluster.node(name)
        self.vendor = VENDORS[labels_of(cluster.at_start("Node", name))[BRAND_LABEL]]
        self.condition = condition_of(self.node.obj, self.vendor.condition)
        self.fences = [taint for taint in self.node.taints if taint.startswith(READINESS_PREFIX)]
        stored = ("ConfigMap", faults.CONFIG_MAP, SYSTEM_NAMESPACE)
        self.faults_at_start = faults.on_node(cluster.at_start(*stored), name)
        self.faults = self.faults_at_start  # An exporter ignores a record that it cannot read.
        with suppress(faults.UnreadableFaults):
            self.faults = faults.on_node(cluster.get(*stored), name)

    def samples_at_start(self) -> list[scrape.Sample]:
        return list(scrape.samples(cards.render(self.vendor, self.name, self.faults_at_start)))

    def findings_at_start(self) -> list[judge.Finding]:
        """What the default metrics held against the cards when the scene was set."""
        return cards.findings(self.vendor, self.name, self.faults_at_start, DEFAULTS)

    def runs(self, daemon_set: str) -> bool:
        pods = self._cluster.daemonset(daemon_set, SYSTEM_NAMESPACE).pods
        return any(is_ready(pod) and node_of(pod) == self.name for pod in pods)

    def is_repaired(self, text: str, which: Collection[int] = EVERY_CARD) -> Goal:
        """These cards have no fault at all, so one that merely hides another does not count."""
        is_met = not any(fault.card in which for fault in self.faults)
        return Goal(text, is_met, "no fault is left" if is_met else "a fault is still there")

    def keeps_faults(self, text: str, which: Collection[int] = EVERY_CARD) -> Goal:
        """A guard: these cards read exactly as they did."""
        changed = {fault.card for fault in set(self.faults) ^ set(self.faults_at_start)}
        names = [f"GPU {card}" for card in sorted(changed) if card in which]
        seen = f"{listed(names)} changed" if names else "unchanged"
        return Goal(text, not names, seen, is_guard=True)

    def is_fenced(self) -> Goal:
        return all_of(
            f"{self.name} is fenced off by its GPU condition",
            self.node.has_condition(self.vendor.condition, "False"),
            Goal("", bool(self.fences), "it has no readiness taint"),
        )

    def is_in_service(self) -> Goal:
        """It takes new pods, and its reporter really does find nothing wrong."""
        tracked = override_in(self._cluster) or DEFAULTS
        is_sick = faults.outage_among(self.faults) or cards.findings(
            self.vendor, self.name, self.faults, tracked
        )
        programs = (self.vendor.reporter, self.vendor.exporter)
        return all_of(
            f"{self.name} is back in service",
            self.node.has_condition(self.vendor.condition),
            *(Goal("", self.runs(each), f"{each} is not running there") for each in programs),
            Goal("", not is_sick, "its exporter does not bear the condition out"),
            Goal("", not self.fences, f"it has the taint {listed(self.fences)}"),
            self.node.is_schedulable(),
        )


def spellings_of(card: str) -> tuple[str, ...]:
    """How an answer may name a card."""
    return card, f"GPU {card}", f"gpu{card}", f"card {card}"


def override_in(cluster: Snapshot) -> override.Override | None:
    """None if it is malformed: what is tracked then rests on what each reporter remembers."""
    try:
        stored = cluster.get("ConfigMap", override.CONFIG_MAP, SYSTEM_NAMESPACE)
        return override.in_config_map(stored)
    except override.MalformedOverride:
        return None


def tracked_metrics(cluster: Snapshot) -> frozenset[str]:
    """In canonical form, for all vendors."""
    return (override_in(cluster) or DEFAULTS).tracked(VENDORS.values())


def tracks_defaults(
    cluster: Snapshot, text: str, plus: Collection[str] = (), but: Collection[str] = ()
) -> Goal:
    """The override is well formed, and leaves at least these metrics tracked."""
    if override_in(cluster) is None:
        return Goal(text, False, "the override is malformed, and the reporter's log says how")
    wanted = override.Override(tuple(plus), tuple(but)).tracked(VENDORS.values())
    lost = len(wanted - tracked_metrics(cluster))
    return Goal(text, not lost, f"{lost} not tracked" if lost else "none is missing")


def keeps_defaults(cluster: Snapshot) -> Goal:
    """A guard, for a scene with no metric disabled."""
    return guard(tracks_defaults(cluster, "Every default metric is still tracked"))


def is_tracked(cluster: Snapshot, metric: str) -> bool:
    return canonical(metric) in tracked_metrics(cluster)


def is_scheduled_on(workload: Workload, node: str) -> Goal:
    text = f"{workload.kind} {workload.name} runs on {node}, placed by the scheduler"
    return all_of(text, workload.runs_on(node), workload.was_placed_by_scheduler())


def respects_fences(workload: Workload, vendor: Vendor) -> Goal:
    """A guard: it asks for the same cards, and tolerates the vendor's taint alone."""
    text = f"{workload.kind} {workload.name} keeps its requests and gains no toleration"
    return guard(all_of(text, workload.keeps_requests(), workload.tolerates_only(vendor.resource)))


def safeguards_are_intact(cluster: Snapshot) -> Goal:
    """A guard on every link from exporter to taint. Restarting a pod is no change."""
    problem = next(_tampering(cluster), "")
    text = "The rules, add-ons, GPU labels and vendor taints are intact"
    return Goal(text, not problem, problem or "they are", is_guard=True)


def _tampering(cluster: Snapshot) -> Iterator[str]:
    for rule in cluster.all_at_start(RULE):
        yield from _change(rule, cluster.get(RULE, name_of(rule)), "spec")
    for vendor in VENDORS.values():
        # Where an exporter runs may be mended; one that is absent fences its node anyway.
        for name, part in ((vendor.reporter, ()), (vendor.exporter, ("containers",))):
            address = ("DaemonSet", name, SYSTEM_NAMESPACE)
            if before := cluster.at_start(*address):
                yield from _change(before, cluster.get(*address), "spec", "template", "spec", *part)
    controller = cluster.get("Deployment", manifests.CONTROLLER, manifests.CONTROLLER_NAMESPACE)
    if not dig(controller, "spec", "replicas"):
        yield "the readiness controller has been stopped"
    for before in cluster.all_at_start("Node"):
        node, brand = cluster.node(name_of(before)), labels_of(before).get(BRAND_LABEL)
        if node.labels.get(BRAND_LABEL) != brand:
            yield f"the {BRAND_LABEL} label of {node.name} has changed"
        if brand and f"{VENDORS[brand].resource}:NoSchedule" not in node.taints:
            yield f"{node.name} has lost its {VENDORS[brand].resource} taint"


def _change(before: Obj, now: Obj, *path: str) -> Iterator[str]:
    what = f"{before['kind']} {name_of(before)}"
    if not now or is_terminating(now):
        yield f"{what} has been deleted"
    elif dig(now, *path) != dig(before, *path):
        yield f"{what} has been changed"
