from collections.abc import Iterator

from kubelings.checking import ALL_NAMESPACES, Goal, Permission, Snapshot, listed

DEPLOYMENTS = [Permission(verb, "deployments.apps") for verb in ("get", "list", "patch")]
PODS = [Permission("get", "pods"), Permission("list", "pods")]
LOGS = [Permission("get", "pods/log")]


def symptom(cluster: Snapshot) -> bool:
    return cluster.service_account("deployer").may(Permission("delete", "secrets", ALL_NAMESPACES))


def check(cluster: Snapshot) -> Iterator[Goal]:
    deployer = cluster.service_account("deployer")
    yield deployer.can("get, list and patch Deployments", DEPLOYMENTS)
    yield deployer.can("get and list pods", PODS)
    yield deployer.can("get pods' logs", LOGS)
    # Listing a log means nothing, so a rule that it shares with pods gives no more.
    yield deployer.can_only([*DEPLOYMENTS, *PODS, *LOGS, Permission("list", "pods/log")])
    rules = cluster.get("ClusterRole", "cluster-admin").get("rules") or []
    kept = {
        "the account": deployer.exists().met,
        "cluster-admin": any(rule.get("resources") == rule["verbs"] == ["*"] for rule in rules),
    }
    lost = [what for what, is_kept in kept.items() if not is_kept]
    seen = f"changed or deleted: {listed(lost)}" if lost else "they are"
    yield Goal("The account and the role cluster-admin are kept", not lost, seen, is_guard=True)
