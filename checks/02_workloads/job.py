from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Obj,
    Snapshot,
    all_of,
    dig,
    has_same_commands,
    labels_of,
    restarts_of,
    uid_of,
)

BATCHES, AT_ONCE = 3, 2


def symptom(cluster: Snapshot) -> bool:
    return any(restarts_of(pod, "send") for pod in cluster.deployment("invoices").pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    deployment, job = cluster.deployment("invoices"), cluster.job("invoices")
    is_left = bool(deployment.obj) or any(
        labels_of(pod).get("app") == "invoices" and pod["spec"]["restartPolicy"] == "Always"
        for pod in cluster.all("Pod")
    )
    seen = "the Deployment or its pod still exists" if is_left else ""
    yield Goal("The Deployment and its pod are gone", not is_left, seen)

    sent = dig(job.obj, "status", "succeeded", default=0)
    # Left unsaid, the number sent is whatever the parallelism was, and that can be changed later.
    is_counted = dig(job.obj, "spec", "completions") is not None
    is_done = bool(job.is_complete()) and sent == BATCHES and is_counted
    seen = f"{sent} sent" if is_counted else f"{sent} sent, and it does not say how many it needs"
    yield job.goal(f"is complete, with exactly {BATCHES} batches sent", is_done, seen)

    at_once = dig(job.obj, "spec", "parallelism")
    most = _highest_parallelism(cluster, job.obj)
    yield all_of(
        f"Job invoices runs {AT_ONCE} pods at a time",
        job.clause(at_once == AT_ONCE, f"parallelism is {at_once}"),
        job.clause(most <= AT_ONCE, f"it ran with parallelism {most}; delete it, and run it again"),
    )
    retries = dig(job.obj, "spec", "backoffLimit", default=0)
    yield job.goal("retries no more than once", retries <= 1, f"backoffLimit is {retries}")
    is_same = has_same_commands(job.obj, deployment.original, "send")
    seen = "unchanged" if is_same else "the container's name, image or command differs"
    yield job.goal("runs the same program", is_same, seen)


def _highest_parallelism(cluster: Snapshot, job: Obj) -> int:
    """The most that this Job was ever allowed while it could start pods; 0 if that is unknown."""
    actions = cluster.history.actions if cluster.history.is_complete else ()
    settings = (
        dig(version, "spec", "parallelism", default=0)
        for action in actions
        for version in action.objects
        if uid_of(version) == uid_of(job)
        and not (dig(version, "spec", "suspend") or dig(version, "status", "completionTime"))
    )
    return max(settings, default=0)
