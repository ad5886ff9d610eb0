from collections.abc import Iterator

from kubelings.checking import Goal, Job, Snapshot, container_status_of, dig, has_run

LAST_LINE = "exported 3 tables"


def has_exported(job: Job) -> bool:
    return any(
        dig(container_status_of(pod, "export"), "state", "terminated", "exitCode") == 0
        for pod in job.pods
    )


def symptom(cluster: Snapshot) -> bool:
    job = cluster.job("export")
    return has_exported(job) and all(has_run(pod, "shipper") for pod in job.pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    job = cluster.job("export")
    yield job.goal("has run the export to its end", has_exported(job))
    is_shipped = has_exported(job) and any(
        LAST_LINE in cluster.log(pod, "shipper") for pod in job.pods
    )
    seen = LAST_LINE if is_shipped else "not so far"
    yield job.goal("had its log printed by shipper", is_shipped, seen)
    is_complete = bool(job.is_complete())
    is_held = has_exported(job) and any(
        "running" in container_status_of(pod, "shipper").get("state", {}) for pod in job.pods
    )
    seen = "it is" if is_complete else "shipper is still running" if is_held else "not so far"
    yield job.goal("is complete", is_complete, seen)
    yield job.keeps_commands("export", "shipper")
