from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard, labels_of

OLD_TAINT = "disk=failing:NoSchedule"
OTHER_TAINTS = {"disk=slow:PreferNoSchedule", "team=payments:NoSchedule"}


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("ledger").unschedulable and bool(cluster.daemonset("disk-test").has_ready(1))


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, ledger = cluster.node("worker-3"), cluster.pod("ledger")
    test = cluster.daemonset("disk-test")
    tainted = node.has_taint(OLD_TAINT)
    yield Goal(f"worker-3 no longer has the taint {OLD_TAINT}", not tainted, tainted.detail)
    yield node.lacks_label("repair")
    yield all_of(
        "Pod ledger runs on worker-3, placed by the scheduler",
        ledger.runs_on("worker-3"),
        ledger.was_placed_by_scheduler(),
    )
    yield test.goal("is still there, with no pod", not test.pods)
    yield ledger.keeps("tolerations", "tolerations")
    yield _rest_is_kept(cluster)
    yield cluster.nodes_keep("taints", "labels", but=["worker-3"])


def _rest_is_kept(cluster: Snapshot) -> Goal:
    def described(taints: set[str], labels: dict[str, str]) -> set[str]:
        return {f"the taint {each}" for each in taints - {OLD_TAINT}} | {
            f"the label {key}={value}" for key, value in labels.items() if key != "repair"
        }

    node = cluster.node("worker-3")
    before = described(OTHER_TAINTS, labels_of(cluster.at_start("Node", "worker-3")))
    now = described(node.custom_taints, node.labels)
    changes = [f"it has lost {each}" for each in sorted(before - now)]
    changes += [f"it has gained {each}" for each in sorted(now - before)]
    seen = "; ".join(changes[:3]) or "unchanged"
    return guard(Goal("worker-3 keeps its other taints and labels", not changes, seen))
