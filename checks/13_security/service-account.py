from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Permission,
    Snapshot,
    all_of,
    grants_nothing_new,
    has_token,
    listed,
)

LIST_PODS = Permission("list", "pods")
AUTOMOUNT = "automountServiceAccountToken"


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.deployment(name).has_ready(1) for name in ("census", "web"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    census, web = cluster.deployment("census"), cluster.deployment("web")
    account = cluster.service_account("census")
    yield all_of(
        "ServiceAccount census exists, and can list pods",
        account.exists(),
        account.can("list pods", [LIST_PODS]),
    )
    accounts = sorted({pod["spec"].get("serviceAccountName", "") for pod in census.pods})
    seen = f"it runs as {listed(accounts)}" if accounts else ""
    yield all_of(
        "Deployment census is ready, as that ServiceAccount and with its token",
        census.clause(accounts == ["census"], seen),
        census.clause(all(map(has_token, census.pods)), "its pod has no token"),
        census.has_ready(1),
    )
    web_account = cluster.get("ServiceAccount", web.spec.get("serviceAccountName", "default"))
    will_mount = web.spec.get(AUTOMOUNT, web_account.get(AUTOMOUNT, True))
    yield all_of(
        "Deployment web is ready, and runs with no token",
        web.has_ready(1),
        web.clause(not any(map(has_token, web.pods)), "its pod has a token"),
        web.clause(not will_mount, "its next pod would get a token"),
    )
    can_list = cluster.service_account("default").may(LIST_PODS)
    seen = f"an access review {'allows' if can_list else 'denies'} it"
    yield Goal("ServiceAccount default cannot list pods", not can_list, seen, is_guard=True)
    yield grants_nothing_new(cluster)
