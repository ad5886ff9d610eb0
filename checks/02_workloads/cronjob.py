from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, has_same_commands, name_of

# For the day of the month, the month and the day of the week.
EVERY = [{"*", "?", "*/1", whole} for whole in ("1-31", "1-12", "0-6")]


def is_daily_at_half_past_two(schedule: str) -> bool:
    fields = schedule.split()
    is_on_time = len(fields) == 5 and [each.lstrip("0") for each in fields[:2]] == ["30", "2"]
    return is_on_time and all(each in every for each, every in zip(fields[2:], EVERY, strict=True))


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.get("CronJob", "backup"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    backup = cluster.cronjob("backup")
    spec = backup.obj.get("spec", {})
    schedule, zone = spec.get("schedule", ""), spec.get("timeZone")
    yield backup.goal("is due once a day, at 02:30", is_daily_at_half_past_two(schedule), schedule)
    yield backup.goal("keeps Tokyo's time", zone in ("Asia/Tokyo", "Japan"), zone or "no timeZone")
    is_suspended = bool(spec.get("suspend"))
    yield backup.goal(
        "is not suspended", not is_suspended, "suspend is true" if is_suspended else ""
    )
    policy = spec.get("concurrencyPolicy")
    claim = "neither overlaps backups nor cuts one short"
    yield backup.goal(claim, policy == "Forbid", f"concurrencyPolicy is {policy}")

    jobs = [cluster.job(name_of(job)) for job in backup.owned("Job")]
    done = [
        job.name
        for job in jobs
        if job.is_complete() and has_same_commands(job.obj, backup.original, "backup")
    ]
    seen = done[0] if done else "none has completed" if jobs else "it owns no Job"
    yield backup.goal("has a Job that completed", bool(done), seen)
    yield backup.keeps_commands("backup")
