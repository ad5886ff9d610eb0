from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, are_undisturbed, guard, state_of


def database_is_running(cluster: Snapshot) -> bool:
    return bool(cluster.pod("database").is_running())


def symptom(cluster: Snapshot) -> bool:
    states = [state_of(cluster.pod(name).obj) for name in ("encoder", "picky")]
    return states == ["OutOfcpu", "NodeAffinity"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    encoder = cluster.pod("encoder")
    yield encoder.is_running()
    yield encoder.was_placed_by_scheduler()
    yield encoder.keeps_requests()
    yield guard(encoder.tolerates_only())
    yield are_undisturbed(cluster.pod("database"))
    yield cluster.nodes_keep("taints")
