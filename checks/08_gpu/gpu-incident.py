import math
from collections.abc import Iterator

from kubelings.checking import Action, Goal, Snapshot, all_of, dig, listed, uid_of


def trainer_is_on_worker_2(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("trainer").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    is_tainted = bool(cluster.gpu_node("worker-2").is_tainted())
    return is_tainted and trainer_is_on_worker_2(cluster) and cluster.pod("burn-in").unschedulable


def stops_the_trainer(cluster: Snapshot, action: Action) -> bool:
    if not (action.name.startswith("trainer") or action.verb == "deletecollection"):
        return False
    if action.is_deletion or action.is_eviction:
        return True
    first = cluster.at_start("Deployment", "trainer")["spec"]["template"]
    spec = dig(action.response, "spec", default={})
    is_changed = not spec.get("replicas") or spec.get("template", first) != first
    return action.resource == "deployments" and is_changed


def trainer_leaves_before_repairs(cluster: Snapshot) -> Goal:
    first_pods = set(map(uid_of, cluster.all_at_start("Pod")))
    is_still_there = first_pods & set(map(uid_of, cluster.deployment("trainer").pods))
    stops = (each.at for each in cluster.history.actions if stops_the_trainer(cluster, each))
    # If something else removed the pod, such as a taint, the history cannot say when.
    left_at = min(stops, default=math.inf if is_still_there else 0)
    node = cluster.at_start("Node", "worker-2")
    faults = set(cluster.gpu_node("worker-2").faults_at_start)

    def is_early_repair(action: Action) -> bool:
        if action.kubelings_command != "gpu heal" or action.at > left_at or not action.objects:
            return False
        return bool(faults - set(Snapshot.of([node, *action.objects]).gpu_node("worker-2").faults))

    return cluster.never("No card is repaired while trainer runs on it", is_early_repair)


def check(cluster: Snapshot) -> Iterator[Goal]:
    nodes = [cluster.gpu_node(name) for name in ("worker-2", "worker-3")]
    trainer, burn_in = cluster.deployment("trainer"), cluster.pod("burn-in")
    placed = trainer.is_scheduled_on("worker-3")
    yield all_of(placed.text, placed, trainer.has_ready(1))
    barred = [node.name for node in nodes if not trainer.fits_on(node.name)]
    seen = f"a taint or its own spec keeps it off {listed(barred)}" if barred else ""
    yield trainer.goal("can be scheduled on worker-2 and worker-3", not barred, seen)
    broken, spare = nodes
    faulty = {int(finding.card) for finding in broken.findings_at_start()}
    text = "No card has a fault"
    yield all_of(text, broken.is_repaired(text, faulty), spare.is_repaired(text))
    yield cluster.gpu_health().tracks_defaults("Every default metric is tracked")
    for node in nodes:
        yield node.is_in_service().named(f"{node.name} is in service")
    yield burn_in.is_scheduled_on("worker-2")
    yield trainer_leaves_before_repairs(cluster)
    yield broken.keeps_faults("No sound card has been replaced", broken.cards - faulty)
    yield all_of(
        "Both workloads keep their requests and gain no toleration",
        *(
            each.keeps_requests_and_tolerates_only(broken.vendor.resource)
            for each in (trainer, burn_in)
        ),
    )
    yield cluster.gpu_health().is_intact()
