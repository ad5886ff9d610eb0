import math
from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, for_each, seconds_tolerated

UNREACHABLE = "node.kubernetes.io/unreachable:NoExecute"
PODS = ("api", "cache", "queue", "logger")


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.pod(name).is_running() for name in PODS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pods, expect = [cluster.pod(name) for name in PODS], cluster.answers.expect
    given = cluster.pod("api").spec.get("tolerations", [])
    keys = [each.get("key", "") for each in given]
    short_keys = [key.rpartition("/")[2] for key in keys]
    yield expect("keys", "which taints api tolerates", keys or None, short_keys)
    yield expect("effect", "for which effect", dig(given, 0, "effect"))

    stays = {pod.name: seconds_tolerated(pod.obj, UNREACHABLE) or 0 for pod in pods if pod.obj}
    limits = {name: int(stay) for name, stay in stays.items() if stay != math.inf}
    seconds = limits.get("cache")
    yield expect("seconds", "how long cache may stay", seconds, f"{seconds}s", f"{seconds} s")
    first = min(limits, key=limits.__getitem__, default=None)
    yield expect("first", "whose time runs out first", first)
    yield expect("never", "which is never evicted", stays.keys() - limits.keys() or None)
    yield for_each(
        "The pods are as they were",
        pods,
        lambda pod: pod.is_original() & pod.keeps("tolerations", "tolerations"),
    )
