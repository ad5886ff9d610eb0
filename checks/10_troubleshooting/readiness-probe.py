from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Obj,
    Snapshot,
    all_of,
    container_status_of,
    dig,
    is_ready,
    name_of,
)

REPLICAS = 2
# With the front page gone as well, a probe of `/` would fail for a reason of its own.
LOOK = """
cd /usr/share/nginx/html
if [ -e open ]; then echo open; elif [ -e index.html ]; then echo closed; else echo emptied; fi
"""


def symptom(cluster: Snapshot) -> bool:
    pods = cluster.deployment("shop").pods
    return len(pods) == REPLICAS and all(
        is_up(pod) and cluster.events(pod, "Unhealthy") for pod in pods
    )


def is_up(pod: Obj) -> bool:
    return "running" in container_status_of(pod, "shop").get("state", {})


def sign_of(cluster: Snapshot, pod: Obj) -> str:
    """`open`, `closed` or `emptied`; anything else if the container cannot be asked."""
    if not is_up(pod):
        return ""
    target = ("-n", cluster.namespace, name_of(pod), "-c", "shop")
    return cluster.kubectl("exec", *target, "--", "sh", "-c", LOOK).output


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    wanted = dig(shop.obj, "spec", "replicas")
    current = dig(shop.obj, "status", "updatedReplicas", default=0)
    are_up = wanted == current == len(shop.pods) == sum(map(is_up, shop.pods)) == REPLICAS

    signs = [(sign_of(cluster, pod), is_ready(pod)) for pod in shop.pods]
    opened = [ready for sign, ready in signs if sign == "open"]
    closed = [ready for sign, ready in signs if sign == "closed"]
    seen = f"{len(opened)} open, of which {sum(opened)} ready"
    yield all_of(
        f"Deployment shop runs {REPLICAS} up-to-date pods, and is ready wherever it is open",
        shop.clause(bool(opened) and all(opened), seen),
        shop.clause(are_up, f"it wants {wanted}, and has {len(shop.pods)}, {current} up to date"),
    )
    is_emptied = any(sign == "emptied" for sign, _ in signs)
    seen = "a pod has lost index.html too, so delete it" if is_emptied else f"{len(closed)} closed"
    yield shop.goal("has exactly one pod closed", len(closed) == 1 and not is_emptied, seen)
    seen = f"{len(closed)} closed, of which {sum(closed)} ready"
    yield shop.goal("is not ready where it is closed", bool(closed) and not any(closed), seen)
    yield shop.keeps_commands("shop")
