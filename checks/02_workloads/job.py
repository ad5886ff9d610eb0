from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, has_same_commands, labels_of, restarts_of

BATCHES = 3


def symptom(cluster: Snapshot) -> bool:
    return any(restarts_of(pod, "send") for pod in cluster.deployment("invoices").pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    deployment, job = cluster.deployment("invoices"), cluster.job("invoices")
    is_left = bool(deployment.obj) or any(
        labels_of(pod).get("app") == "invoices" and pod["spec"]["restartPolicy"] == "Always"
        for pod in cluster.all("Pod")
    )
    yield Goal("The Deployment and its pod are gone", not is_left, "not yet" if is_left else "gone")

    sent = dig(job.obj, "status", "succeeded", default=0)
    # Left unsaid, the number sent is whatever the parallelism was, and that can be changed later.
    is_counted = dig(job.obj, "spec", "completions") is not None
    is_done = bool(job.is_complete()) and sent == BATCHES and is_counted
    seen = f"{sent} sent" if is_counted else f"{sent} sent, and it does not say how many it needs"
    yield job.goal(f"is complete, with exactly {BATCHES} batches sent", is_done, seen)

    at_once = dig(job.obj, "spec", "parallelism")
    yield job.goal("runs 2 pods at a time", at_once == 2, f"it allows {at_once}")
    retries = dig(job.obj, "spec", "backoffLimit", default=0)
    yield job.goal("retries no more than once", retries <= 1, f"it allows {retries}")
    is_same = has_same_commands(job.obj, deployment.original, "send")
    seen = "it does" if is_same else "the container's name, image or command differs"
    yield job.goal("runs the same program", is_same, seen)
