from collections.abc import Iterator

from kubelings.addons.readiness.rule import KIND, Rule, statuses_of
from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, all_of, dig, guard, name_of
from kubelings.checking.readiness_rules import MISSING, Rules, conditions_keep

DEADLOCK = "KernelDeadlock"


def symptom(cluster: Snapshot) -> bool:
    results = dig(cluster.get(KIND, "kernel"), "status", "dryRunResults")
    return bool(results and cluster.pod("ledger").is_running())


def check(cluster: Snapshot) -> Iterator[Goal]:
    draft = Rule(cluster.at_start(KIND, "kernel"))
    hit = [n for n in cluster.all_at_start("Node") if draft.selects(n) and not draft.is_met_by(n)]
    innocent = [name_of(node) for node in hit if statuses_of(node).get(DEADLOCK) != "True"]
    yield cluster.answers.expect("tainted", "how many nodes the draft would taint", len(hit))
    yield cluster.answers.expect("innocent", "which of them reports no fault", innocent)

    rules, ledger = Rules(cluster, "NoExecute"), cluster.pod("ledger")
    yield all_of(
        "A rule fences worker-2, and no other node",
        rules.fence("worker-2"),
        rules.leave_open(CONTROL_PLANE, "worker-1", "worker-3"),
    )
    yield rules.track(
        "Any worker is fenced when it reports trouble, and not for silence",
        WORKERS,
        {DEADLOCK: ["False", MISSING]},
    )
    yield guard(
        all_of(
            "Pod ledger survives, with no new toleration",
            ledger.is_running(),
            ledger.is_original(),
            ledger.tolerates_only(),
        )
    )
    yield conditions_keep(cluster)
    yield cluster.nodes_keep("labels")
