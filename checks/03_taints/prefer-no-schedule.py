from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, all_of, for_each, is_ready

TAINT = "overflow=true:PreferNoSchedule"


def symptom(cluster: Snapshot) -> bool:
    batch = cluster.deployment("batch")
    return batch.unschedulable and sum(map(is_ready, batch.pods)) == 2


def check(cluster: Snapshot) -> Iterator[Goal]:
    batch, small = cluster.deployment("batch"), cluster.pod("small")
    soft = cluster.node("worker-3").has_only_taints(TAINT)
    yield soft.named("worker-3 has one taint, which makes it a last resort")
    yield batch.has_ready(3)
    yield all_of(
        "Pod small is free to use any worker, and runs on an untainted one",
        small.runs_on("worker-1", "worker-2"),
        small.fits_on(*WORKERS),
    )
    yield for_each(
        "batch and small were placed by the scheduler, with no toleration",
        [batch, small],
        lambda each: each.tolerates_only() & each.was_placed_by_scheduler(),
    )
    yield batch.keeps_requests()
    yield cluster.nodes_keep("taints", but=["worker-3"])
    yield cluster.nodes_keep("cordons")
