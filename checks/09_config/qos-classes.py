from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, container_of, dig, guard, listed, parse_quantity

NEEDS = {"cpu": "250m", "memory": "256Mi"}
PREPARE_NEEDS = {"cpu": "250m", "memory": "64Mi"}


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.pod("ledger").is_running() and cluster.pod("scratch").is_running())


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("ledger")
    given = dig(pod.obj, "status", "qosClass")
    yield pod.goal("is in the Guaranteed class", given == "Guaranteed", f"it is {given}")
    yield pod.is_running()

    # Resources may also be given to the pod as a whole.
    asked = dig(pod.spec, "resources", "requests", default={})
    asked = asked | dig(container_of(pod.obj, "ledger"), "resources", "requests", default={})
    is_enough = all(
        parse_quantity(asked.get(resource, 0)) >= parse_quantity(need)
        for resource, need in NEEDS.items()
    )
    seen = f"{asked.get('cpu', 'no')} CPU and {asked.get('memory', 'no')} memory"
    yield guard(pod.goal("still requests what container ledger needs", is_enough, seen))

    limits = dig(container_of(pod.obj, "prepare"), "resources", "limits", default={})
    tight = [
        f"{limits[resource]} of {resource}"
        for resource, need in PREPARE_NEEDS.items()
        if resource in limits and parse_quantity(limits[resource]) < parse_quantity(need)
    ]
    seen = f"it is limited to {listed(tight)}" if tight else "it does"
    yield pod.goal("allows container prepare what it needs", not tight, seen)
    yield pod.keeps_commands("prepare", "ledger")
