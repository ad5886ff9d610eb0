from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Clause,
    Goal,
    Permission,
    Snapshot,
    all_of,
    grants_nothing_new,
    listed,
)

DEPLOYMENTS = [Permission(verb, "deployments.apps") for verb in ("get", "list", "patch")]
PODS = [Permission("get", "pods"), Permission("list", "pods")]
LOGS = [Permission("get", "pods/log")]
NEEDS = {
    "get, list and patch Deployments": DEPLOYMENTS,
    "get and list pods": PODS,
    "get pods' logs": LOGS,
}
EVERYTHING = Permission("*", "*.*", ALL_NAMESPACES)


def symptom(cluster: Snapshot) -> bool:
    return cluster.service_account("deployer").may(Permission("delete", "secrets", ALL_NAMESPACES))


def check(cluster: Snapshot) -> Iterator[Goal]:
    deployer = cluster.service_account("deployer")
    is_narrowed = Clause(not deployer.may(EVERYTHING), "it can do anything, across the cluster")
    for words, permissions in NEEDS.items():
        can = deployer.can(words, permissions)
        yield all_of(f"{can.text}, without cluster-admin", can, is_narrowed)
    # Listing a log means nothing, so a rule that it shares with pods gives no more.
    yield deployer.can_only([*DEPLOYMENTS, *PODS, *LOGS, Permission("list", "pods/log")])
    rules = cluster.get("ClusterRole", "cluster-admin").get("rules") or []
    kept = {
        "the ServiceAccount": deployer.exists().met,
        "cluster-admin": any(rule.get("resources") == rule["verbs"] == ["*"] for rule in rules),
    }
    lost = [what for what, is_kept in kept.items() if not is_kept]
    seen = f"changed or deleted: {listed(lost)}" if lost else "both are there"
    text = "The ServiceAccount and the role cluster-admin are kept"
    yield Goal(text, not lost, seen, is_guard=True)
    yield grants_nothing_new(cluster, but=[deployer.user])
