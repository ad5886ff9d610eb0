from collections.abc import Iterator

from kubelings.addons.readiness.rule import KIND, Rule
from kubelings.checking import WORKERS, Goal, Snapshot, guard
from kubelings.checking.readiness_rules import Rules, conditions_keep

CILIUM = "doks.kubernetes.io/CiliumAgentReady"
IMAGES = "example.com/ImagesCached"


def every_worker_has_started_up(cluster: Snapshot) -> bool:
    rules = [Rule(obj) for obj in cluster.all(KIND)]
    return len(rules) == 2 and all(
        rule.has_finished_with(cluster.get("Node", node)) for rule in rules for node in WORKERS
    )


def symptom(cluster: Snapshot) -> bool:
    is_sick = cluster.node("worker-2").has_condition(CILIUM, "False")
    return bool(is_sick and Rules(cluster).leave_open(*WORKERS))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules = Rules(cluster)
    yield rules.fence("worker-2")
    yield rules.track(
        "A worker in service is fenced when its network fails, and not for a refresh",
        WORKERS,
        {CILIUM: ["True"], IMAGES: ["True", "False", "Unknown", "missing"]},
    )
    yield guard(rules.leave_open("worker-1", "worker-3"))
    yield guard(
        rules.hold_newcomer(
            "A new worker still waits for its images", "worker-3", {CILIUM: "True", IMAGES: "False"}
        )
    )
    yield conditions_keep(cluster)
    yield cluster.nodes_keep("labels")
