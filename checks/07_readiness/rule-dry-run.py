from collections.abc import Iterator

from kubelings.checking import (
    CONTROL_PLANE,
    WORKERS,
    Action,
    Goal,
    Snapshot,
    all_of,
    condition_of,
    dig,
    guard,
    name_of,
)

DEADLOCK = "KernelDeadlock"
COUNTED = ("conditions", "nodeSelector")  # What a dry run's counts depend on.


def symptom(cluster: Snapshot) -> bool:
    results = dig(cluster.get("NodeReadinessRule", "kernel"), "status", "dryRunResults")
    return bool(results and cluster.pod("ledger").is_running())


def enforced_untried(cluster: Snapshot) -> Iterator[Action]:
    """The writes that enforced conditions and a selector which had not had a dry run."""
    tried = [cluster.at_start("NodeReadinessRule", "kernel")["spec"]]
    for action in cluster.history.actions:
        if action.resource != "nodereadinessrules" or action.is_deletion:
            continue
        for spec in (rule["spec"] for rule in action.objects):
            if spec.get("dryRun"):
                tried.append(spec)
            elif not any(all(spec[key] == each[key] for key in COUNTED) for each in tried):
                yield action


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
        "A rule taints worker-2, and no other node",
        rules.taint("worker-2"),
        rules.leave_untainted(CONTROL_PLANE, "worker-1", "worker-3"),
    )
    yield rules.track(
        "Any worker is tainted when it reports trouble, and not for silence",
        WORKERS,
        {DEADLOCK: ["False", "missing"]},
    )
    untried = list(enforced_untried(cluster))
    yield cluster.never("A rule has a dry run before it is enforced", lambda each: each in untried)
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
