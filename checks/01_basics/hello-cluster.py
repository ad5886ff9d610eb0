from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.pod(name).is_running() for name in ("hello", "goodbye"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    hello, nodes = cluster.pod("hello"), len(cluster.all("Node"))
    in_words = ["four"] if nodes == 4 else []
    yield cluster.answers.expect("nodes", "how many nodes there are", nodes, *in_words)
    yield cluster.answers.expect("home", "the node that hello runs on", hello.node or None)
    yield cluster.pod("goodbye").is_gone()
    yield guard(all_of("Pod hello is still running", hello.is_running(), hello.is_original()))
