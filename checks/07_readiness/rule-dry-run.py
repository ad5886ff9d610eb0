from collections.abc import Iterator

from kubelings.checking import (
    CONTROL_PLANE,
    WORKERS,
    Goal,
    Snapshot,
    all_of,
    condition_of,
    dig,
    guard,
    name_of,
)

DEADLOCK = "KernelDeadlock"


def symptom(cluster: Snapshot) -> bool:
    results = dig(cluster.get("NodeReadinessRule", "kernel"), "status", "dryRunResults")
    return bool(results and cluster.pod("ledger").is_running())


def check(cluster: Snapshot) -> Iterator[Goal]:
    draft = cluster.readiness_rules().at_start("kernel")
    hit = [n for n in cluster.all_at_start("Node") if draft.selects(n) and not draft.is_met_by(n)]
    innocent = [
        name_of(node) for node in hit if condition_of(node, DEADLOCK).get("status") != "True"
    ]
    yield cluster.answers.expect("tainted", "how many nodes the draft would taint", len(hit))
    yield cluster.answers.expect("innocent", "which of them reports no fault", innocent)

    rules, ledger = cluster.readiness_rules("NoExecute"), cluster.pod("ledger")
    yield all_of(
        "A rule fences worker-2, and no other node",
        rules.taint("worker-2"),
        rules.leave_untainted(CONTROL_PLANE, "worker-1", "worker-3"),
    )
    yield rules.track(
        "Any worker is fenced when it reports trouble, and not for silence",
        WORKERS,
        {DEADLOCK: ["False", "missing"]},
    )
    yield guard(
        all_of(
            "Pod ledger survives, with no new toleration",
            ledger.is_running(),
            ledger.is_original(),
            ledger.tolerates_only(),
        )
    )
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels")
