from collections.abc import Iterator

from kubelings.checking import NAMESPACE, Controller, Goal, Snapshot, name_of
from kubelings.checking.running import Job, keeps_programs, owned_by, runs_the_same

# For the day of the month, the month and the day of the week.
EVERY = [{"*", "?", "*/1", whole} for whole in ("1-31", "1-12", "0-6")]


def is_daily_at_half_past_two(schedule: str) -> bool:
    fields = schedule.split()
    is_on_time = len(fields) == 5 and [each.lstrip("0") for each in fields[:2]] == ["30", "2"]
    return is_on_time and all(each in every for each, every in zip(fields[2:], EVERY, strict=True))


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.get("CronJob", "backup"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    backup = Controller(cluster, "CronJob", "backup", NAMESPACE)
    spec = backup.obj.get("spec", {})
    schedule, zone = spec.get("schedule", ""), spec.get("timeZone")
    yield backup.goal("is due once a day, at 02:30", is_daily_at_half_past_two(schedule), schedule)
    yield backup.goal("keeps Tokyo's time", zone in ("Asia/Tokyo", "Japan"), zone or "no zone")
    is_paused = spec.get("suspend")
    yield backup.goal("is not paused", not is_paused, "paused" if is_paused else "not paused")
    policy = spec.get("concurrencyPolicy")
    claim = "neither overlaps backups nor cuts one short"
    yield backup.goal(claim, policy == "Forbid", f"its policy is {policy}")

    jobs = [Job(cluster, name_of(job)) for job in owned_by(cluster, backup.obj, "Job")]
    done = [
        job.name
        for job in jobs
        if job.is_complete() and runs_the_same(job.obj, backup.original, "backup")
    ]
    seen = done[0] if done else "none has completed" if jobs else "it owns no Job"
    yield backup.goal("has a Job that completed", bool(done), seen)
    yield keeps_programs(backup, "backup")
