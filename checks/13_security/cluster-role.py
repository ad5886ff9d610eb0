from collections.abc import Iterator

from kubelings.checking import ALL_NAMESPACES, Goal, Permission, Snapshot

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
    yield inventory.can(f"get and list ConfigMaps in {cluster.namespace}", SETTINGS)
    yield inventory.can_only([*READ_NODES, *SETTINGS])
    can_audit = all(
        cluster.allows("auditor", verb, "configmaps", ALL_NAMESPACES) for verb in READING
    )
    seen = "it can" if can_audit else "it cannot"
    yield Goal("auditor can still read ConfigMaps everywhere", can_audit, seen, is_guard=True)
    exists = inventory.exists().met
    seen = "it is" if exists else "it has been deleted"
    yield Goal("The account inventory is kept", exists, seen, is_guard=True)
