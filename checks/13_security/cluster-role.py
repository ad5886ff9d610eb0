from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot
from kubelings.checking.access import EVERYWHERE, Account, Right

READING = ("get", "list")
NODES = [Right(verb, "nodes", EVERYWHERE) for verb in READING]
SETTINGS = [Right(verb, "configmaps") for verb in READING]


def symptom(cluster: Snapshot) -> bool:
    return Account(cluster, "inventory").may(Right("list", "configmaps", EVERYWHERE))


def check(cluster: Snapshot) -> Iterator[Goal]:
    inventory = Account(cluster, "inventory")
    yield inventory.can("get and list nodes", NODES)
    yield inventory.can("get and list ConfigMaps in kubelings", SETTINGS)
    yield inventory.can_only([*NODES, *SETTINGS])
    can_audit = all(cluster.allows("auditor", verb, "configmaps", EVERYWHERE) for verb in READING)
    seen = "it can" if can_audit else "it cannot"
    yield Goal("auditor can still read ConfigMaps everywhere", can_audit, seen, is_guard=True)
    exists = bool(cluster.get("ServiceAccount", "inventory"))
    seen = "it is" if exists else "it has been deleted"
    yield Goal("The account inventory is kept", exists, seen, is_guard=True)
