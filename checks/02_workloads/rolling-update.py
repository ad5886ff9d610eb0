from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig
from kubelings.checking.releases import fewest_pods_in_last_rollout, rolling_limits, runs_with
from kubelings.checking.running import keeps_programs

REPLICAS = 3


def web_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return web_is_up(cluster) and bool(runs_with(web, "web", "RELEASE", "v2"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    yield runs_with(web, "web", "RELEASE", "v3")
    yield web.has_ready(REPLICAS)
    wanted = dig(web.obj, "spec", "replicas")
    yield web.goal(f"wants exactly {REPLICAS} pods", wanted == REPLICAS, f"it wants {wanted}")

    surge, unavailable = rolling_limits(web)
    seen = f"it allows {unavailable} missing and {surge} extra"
    claim = "lets a rollout lose no pod, and add only one"
    yield web.goal(claim, (surge, unavailable) == (1, 0), seen)

    is_over = bool(web.has_ready(1))
    fewest = fewest_pods_in_last_rollout(cluster, web)
    seen = f"the fewest was {fewest}" if is_over else "it is not over yet"
    claim = f"never fell below {REPLICAS} pods in its latest rollout"
    yield web.goal(claim, is_over and fewest >= REPLICAS, seen)
    yield keeps_programs(web, "web")
