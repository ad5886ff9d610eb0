from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, gpus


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
    yield trainer.fits_on("worker-2", "worker-3")
    yield all_of("No card has a fault", *(node.is_repaired("") for node in nodes))
    yield gpus.tracks_defaults(cluster, "Every default metric is tracked")
    for node in nodes:
        yield node.is_in_service().named(f"{node.name} is in service")
    yield gpus.is_scheduled_on(burn_in, "worker-2")
    yield all_of(
        "Both workloads keep their requests and gain no toleration",
        *(gpus.respects_fences(each, nodes[0].vendor) for each in (trainer, burn_in)),
    )
    yield gpus.safeguards_are_intact(cluster)
