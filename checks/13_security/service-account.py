from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Snapshot, all_of, dig, listed
from kubelings.checking.access import Account, Right

LIST_PODS = Right("list", "pods")


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.deployment(name).has_ready(1) for name in ("census", "web"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    census, web = cluster.deployment("census"), cluster.deployment("web")
    exists = bool(cluster.get("ServiceAccount", "census"))
    yield all_of(
        "The account census exists, and can list pods",
        Goal("", exists, "it does" if exists else "it does not exist"),
        Account(cluster, "census").can("list pods", [LIST_PODS]),
    )
    accounts = sorted({pod["spec"].get("serviceAccountName", "") for pod in census.pods})
    seen = f"it runs as {listed(accounts)}" if accounts else ""
    tokens = [_has_token(pod) for pod in census.pods]
    yield all_of(
        "Deployment census runs as that account, with its token",
        census.goal("", accounts == ["census"], seen),
        census.goal("", all(tokens), "its pod has no token"),
    )
    has_token = any(map(_has_token, web.pods))
    seen = "its pod has one" if has_token else "its pod has none" if web.pods else ""
    yield web.goal("runs with no token", bool(web.pods) and not has_token, seen)
    yield census.has_ready(1)
    yield web.has_ready(1)
    is_open = Account(cluster, "default").may(LIST_PODS)
    seen = "it can" if is_open else "it cannot"
    yield Goal("The account default cannot list pods", not is_open, seen, is_guard=True)


def _has_token(pod: Obj) -> bool:
    return any(
        "serviceAccountToken" in source
        for volume in pod["spec"].get("volumes", [])
        for source in dig(volume, "projected", "sources", default=[])
    )
