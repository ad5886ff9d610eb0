from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, gpus, listed


def trainer_is_on_worker_2(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("trainer").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    is_fenced = bool(gpus.GpuNode(cluster, "worker-2").is_fenced())
    return is_fenced and trainer_is_on_worker_2(cluster) and cluster.pod("burn-in").is_stuck


def check(cluster: Snapshot) -> Iterator[Goal]:
    nodes = [gpus.GpuNode(cluster, name) for name in ("worker-2", "worker-3")]
    trainer, burn_in = cluster.deployment("trainer"), cluster.pod("burn-in")
    placed = gpus.is_scheduled_on(trainer, "worker-3")
    yield all_of(placed.text, placed, trainer.has_ready(1))
    barred = [node.name for node in nodes if not trainer.fits_on(node.name)]
    seen = f"a taint or its own spec keeps it off {listed(barred)}" if barred else "it can"
    yield trainer.goal("can be scheduled on worker-2 and worker-3", not barred, seen)
    broken, spare = nodes
    sick = {int(finding.card) for finding in broken.findings_at_start()}
    yield all_of("No card has a fault", broken.is_repaired("", sick), spare.is_repaired(""))
    yield gpus.tracks_defaults(cluster, "Every default metric is tracked")
    for node in nodes:
        yield node.is_in_service().named(f"{node.name} is in service")
    yield gpus.is_scheduled_on(burn_in, "worker-2")
    yield broken.keeps_faults("No sound card has been replaced", set(gpus.EVERY_CARD) - sick)
    yield all_of(
        "Both workloads keep their requests and gain no toleration",
        *(gpus.respects_fences(each, broken.vendor) for each in (trainer, burn_in)),
    )
    yield gpus.safeguards_are_intact(cluster)
