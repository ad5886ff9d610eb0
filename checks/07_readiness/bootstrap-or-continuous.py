from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, guard

CILIUM = "doks.kubernetes.io/CiliumAgentReady"
IMAGES = "example.com/ImagesCached"


def every_worker_has_started_up(cluster: Snapshot) -> bool:
    rules = cluster.readiness_rules().all
    return len(rules) == 2 and all(
        rule.has_finished_with(cluster.get("Node", node)) for rule in rules for node in WORKERS
    )


def symptom(cluster: Snapshot) -> bool:
    is_faulty = cluster.node("worker-2").has_condition(CILIUM, "False")
    return bool(is_faulty and cluster.readiness_rules().leave_untainted(*WORKERS))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules = cluster.readiness_rules()
    yield rules.taint("worker-2")
    yield rules.track(
        "A worker in service is tainted when its network fails, and not for a refresh",
        WORKERS,
        {CILIUM: ["True"], IMAGES: ["True", "False", "Unknown", "missing"]},
    )
    yield guard(rules.leave_untainted("worker-1", "worker-3"))
    yield guard(
        rules.would_taint_new_node(
            "A new worker still waits for its images", "worker-3", {CILIUM: "True", IMAGES: "False"}
        )
    )
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels")
