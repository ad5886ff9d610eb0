from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Clause,
    Controller,
    Goal,
    Snapshot,
    all_of,
    dig,
    matches_node,
)


def claim_is_bound(cluster: Snapshot) -> bool:
    claim = cluster.get("PersistentVolumeClaim", "uploads-data")
    return bool(dig(claim, "status", "phase") == "Bound")


def symptom(cluster: Snapshot) -> bool:
    tried = map(cluster.deployment, ("billing", "cache", "search", "uploads"))
    return all(each.unschedulable for each in tried) and bool(cluster.deployment("mailer").pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    billing, cache, mailer, search, uploads = map(
        cluster.deployment, ("billing", "cache", "mailer", "search", "uploads")
    )
    in_pool = billing.fits_only_on("worker-2") & _goes_by_labels(cluster, billing)
    yield _is_up(billing, "in the payments pool only", in_pool, tolerating=("compliance",))
    yield _is_up(cache, "with 256 mebibytes", cache.requests_memory(256 * 1024**2, "that much"))
    yield _is_up(mailer, "with no help")
    on_ssds = search.selects_workers("an SSD", "worker-1", "worker-3")
    yield _is_up(search, "on an SSD only", on_ssds, _goes_by_labels(cluster, search))
    yield _is_up(uploads, "with its volume", uploads.mounts_volume("uploads", "/data"))
    yield cluster.nodes_keep("taints", "labels", "cordons")


def _goes_by_labels(cluster: Snapshot, app: Controller) -> Clause:
    """Whether it would treat each worker the same under another name."""
    is_alike = True
    for node in map(cluster.node, WORKERS):
        renamed = {"name": "new", "labels": node.labels | {"kubernetes.io/hostname": "new"}}
        is_alike &= matches_node(app.template, {"metadata": renamed}) == matches_node(
            app.template, node.obj
        )
    return app.clause(is_alike, "it goes by the nodes' names")


def _is_up(
    app: Controller, how: str, *needs: Goal | Clause, tolerating: tuple[str, ...] = ()
) -> Goal:
    is_served = app.spec.get("schedulerName") == "default-scheduler"
    return all_of(
        f"Deployment {app.name} is scheduled and ready, {how}",
        app.has_ready(1),
        *needs,
        app.tolerates_only(*tolerating),
        app.was_placed_by_scheduler(),
        app.clause(is_served, "the scheduler would not look at its next pod"),
    )
