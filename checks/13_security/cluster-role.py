from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Clause,
    Goal,
    Permission,
    Snapshot,
    all_of,
    grants_nothing_new,
    guard,
)

READING = ("get", "list")
READ_NODES = [Permission(verb, "nodes", ALL_NAMESPACES) for verb in READING]
SETTINGS = [Permission(verb, "configmaps") for verb in READING]


def symptom(cluster: Snapshot) -> bool:
    return cluster.service_account("inventory").may(
        Permission("list", "configmaps", ALL_NAMESPACES)
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    inventory = cluster.service_account("inventory")
    yield inventory.can("get and list nodes", READ_NODES)
    is_everywhere = any(
        inventory.may(Permission(verb, "configmaps", ALL_NAMESPACES)) for verb in READING
    )
    yield all_of(
        f"inventory can get and list ConfigMaps in {cluster.namespace}, but not everywhere",
        inventory.can("read ConfigMaps", SETTINGS),
        Clause(not is_everywhere, "it can read them across the cluster"),
    )
    yield inventory.can_only([*READ_NODES, *SETTINGS])
    can_audit = all(
        cluster.allows("auditor", verb, "configmaps", ALL_NAMESPACES) for verb in READING
    )
    seen = f"an access review {'allows' if can_audit else 'denies'} it"
    yield Goal("auditor can still read ConfigMaps everywhere", can_audit, seen, is_guard=True)
    yield guard(inventory.exists().named("ServiceAccount inventory is kept"))
    yield grants_nothing_new(cluster, but=[inventory.user])
