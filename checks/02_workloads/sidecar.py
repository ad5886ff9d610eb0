from collections.abc import Iterator

from kubelings.checking import Goal, Job, Snapshot, all_of, container_status_of, dig, has_run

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
    is_complete, is_exported = bool(job.is_complete()), has_exported(job)
    is_shipping = any(
        "running" in container_status_of(pod, "shipper").get("state", {}) for pod in job.pods
    )
    yield all_of(
        "Job export has run the export, and is complete",
        job.clause(is_exported, "container export has not exited with 0"),
        job.clause(not is_shipping, "shipper is still running"),
        job.is_complete(),
        when_met="both containers have stopped",
    )
    is_shipped = is_complete and any(LAST_LINE in cluster.log(pod, "shipper") for pod in job.pods)
    seen = "the log of shipper lacks the last line" if is_complete else "the Job is not complete"
    claim = "ended with its log printed by shipper"
    yield job.goal(claim, is_shipped, LAST_LINE if is_shipped else seen)
    yield job.keeps_commands("export", "shipper")
