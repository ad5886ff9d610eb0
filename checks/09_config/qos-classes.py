from collections.abc import Iterator

from kubelings.checking import (
    Clause,
    Goal,
    Obj,
    Pod,
    Snapshot,
    all_of,
    container_of,
    dig,
    guard,
    listed,
    parse_quantity,
)

NEEDS = {"cpu": "250m", "memory": "256Mi"}
PREPARE_NEEDS = {"cpu": "250m", "memory": "64Mi"}


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.pod("ledger").is_running() and cluster.pod("scratch").is_running())


def is_guaranteed(holder: Obj) -> bool:
    """Whether a container, or a pod's spec, has both limits and requests exactly those."""
    requests, limits = (
        [parse_quantity(dig(holder, "resources", side, resource, default=0)) for resource in NEEDS]
        for side in ("requests", "limits")
    )
    return all(limits) and requests == limits


def has_guaranteed_class(pod: Pod) -> Clause:
    """The status alone proves nothing, since one that is sent with a new pod is kept."""
    containers = [*pod.spec.get("initContainers", []), *pod.spec["containers"]]
    is_earned = all(map(is_guaranteed, [pod.spec] if pod.spec.get("resources") else containers))
    status = dig(pod.obj, "status", "qosClass")
    seen = f"its class is {status}"
    if is_earned and status != "Guaranteed":
        seen = (
            f"its spec is right, but status.qosClass {status} was copied from the old pod; "
            "delete the pod, and create it from a manifest with no status"
        )
    elif status == "Guaranteed" and not is_earned:
        seen = "status.qosClass says Guaranteed, but its requests and limits do not"
    return pod.clause(is_earned and status == "Guaranteed", seen)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("ledger")
    text = "Pod ledger is running, and is in the Guaranteed class"
    yield all_of(text, has_guaranteed_class(pod), pod.is_running())

    # Resources may also be given to the pod as a whole.
    requests = dig(pod.spec, "resources", "requests", default={})
    requests = requests | dig(container_of(pod.obj, "ledger"), "resources", "requests", default={})
    is_enough = all(
        parse_quantity(requests.get(resource, 0)) >= parse_quantity(need)
        for resource, need in NEEDS.items()
    )
    seen = f"{requests.get('cpu', 'no')} CPU and {requests.get('memory', 'no')} memory"
    yield guard(pod.goal("still requests what container ledger needs", is_enough, seen))

    limits = dig(container_of(pod.obj, "prepare"), "resources", "limits", default={})
    tight = [
        f"{limits[resource]} of {resource}"
        for resource, need in PREPARE_NEEDS.items()
        if resource in limits and parse_quantity(limits[resource]) < parse_quantity(need)
    ]
    seen = f"it is limited to {listed(tight)}" if tight else "no limit is too low"
    yield guard(pod.goal("allows container prepare what it needs", not tight, seen))
    yield pod.keeps_commands("prepare", "ledger")
