from collections.abc import Iterator

from kubelings.checking import Clause, Goal, Permission, Snapshot, all_of, has_token, listed

LIST_PODS = Permission("list", "pods")


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.deployment(name).has_ready(1) for name in ("census", "web"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    census, web = cluster.deployment("census"), cluster.deployment("web")
    exists = bool(cluster.get("ServiceAccount", "census"))
    yield all_of(
        "The account census exists, and can list pods",
        Clause(exists, "it does" if exists else "it does not exist"),
        cluster.service_account("census").can("list pods", [LIST_PODS]),
    )
    accounts = sorted({pod["spec"].get("serviceAccountName", "") for pod in census.pods})
    seen = f"it runs as {listed(accounts)}" if accounts else ""
    tokens = [has_token(pod) for pod in census.pods]
    yield all_of(
        "Deployment census runs as that account, with its token",
        census.clause(accounts == ["census"], seen),
        census.clause(all(tokens), "its pod has no token"),
    )
    has_one = any(map(has_token, web.pods))
    seen = "its pod has one" if has_one else "its pod has none" if web.pods else ""
    yield web.goal("runs with no token", bool(web.pods) and not has_one, seen)
    yield census.has_ready(1)
    yield web.has_ready(1)
    is_open = cluster.service_account("default").may(LIST_PODS)
    seen = "it can" if is_open else "it cannot"
    yield Goal("The account default cannot list pods", not is_open, seen, is_guard=True)
