from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, listed


def trainer_is_on_worker_2(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("trainer").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    is_tainted = bool(cluster.gpu_node("worker-2").is_tainted())
    return is_tainted and trainer_is_on_worker_2(cluster) and cluster.pod("burn-in").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    nodes = [cluster.gpu_node(name) for name in ("worker-2", "worker-3")]
    trainer, burn_in = cluster.deployment("trainer"), cluster.pod("burn-in")
    placed = trainer.is_scheduled_on("worker-3")
    yield all_of(placed.text, placed, trainer.has_ready(1))
    barred = [node.name for node in nodes if not trainer.fits_on(node.name)]
    seen = f"a taint or its own spec keeps it off {listed(barred)}" if barred else "it can"
    yield trainer.goal("can be scheduled on worker-2 and worker-3", not barred, seen)
    broken, spare = nodes
    sick = {int(finding.card) for finding in broken.findings_at_start()}
    text = "No card has a fault"
    yield all_of(text, broken.is_repaired(text, sick), spare.is_repaired(text))
    yield cluster.gpu_health().tracks_defaults("Every default metric is tracked")
    for node in nodes:
        yield node.is_in_service().named(f"{node.name} is in service")
    yield burn_in.is_scheduled_on("worker-2")
    yield broken.keeps_faults("No sound card has been replaced", broken.cards - sick)
    yield all_of(
        "Both workloads keep their requests and gain no toleration",
        *(
            each.keeps_requests_and_tolerates_only(broken.vendor.resource)
            for each in (trainer, burn_in)
        ),
    )
    yield cluster.gpu_health().is_intact()
