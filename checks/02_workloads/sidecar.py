from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig
from kubelings.checking.running import Job, has_run, keeps_programs, log_of, status_of

LAST_LINE = "exported 3 tables"


def has_exported(job: Job) -> bool:
    return any(
        dig(status_of(pod, "export"), "state", "terminated", "exitCode") == 0 for pod in job.pods
    )


def symptom(cluster: Snapshot) -> bool:
    job = Job(cluster, "export")
    return has_exported(job) and all(has_run(pod, "shipper") for pod in job.pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    job = Job(cluster, "export")
    yield job.goal("has run the export to its end", has_exported(job))
    is_shipped = has_exported(job) and any(
        LAST_LINE in log_of(cluster, pod, "shipper") for pod in job.pods
    )
    seen = LAST_LINE if is_shipped else "not so far"
    yield job.goal("had its log printed by shipper", is_shipped, seen)
    is_complete = bool(job.is_complete())
    is_held = has_exported(job) and any(
        "running" in status_of(pod, "shipper").get("state", {}) for pod in job.pods
    )
    seen = "it is" if is_complete else "shipper is still running" if is_held else "not so far"
    yield job.goal("is complete", is_complete, seen)
    yield keeps_programs(job, "export", "shipper")
