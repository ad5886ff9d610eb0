from collections.abc import Iterator

from kubelings.checking import Clause, Goal, Snapshot, all_of, guard

FINISHED = "worker-3"
IN_PROGRESS = "worker-1"
REPLICAS = 2


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    # A controller adds the taint that mirrors a cordon, some time after it.
    are_tainted = all(cluster.node(name).taints for name in (FINISHED, IN_PROGRESS))
    return are_tainted and web.unschedulable and web.nodes == ["worker-2"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, closed = cluster.deployment("web"), cluster.node(IN_PROGRESS)
    yield cluster.node(FINISHED).is_schedulable().named("A node whose maintenance is over is open")
    yield web.has_ready(REPLICAS)
    yield web.was_placed_by_scheduler()
    seen = "it is cordoned" if closed.cordoned else f"{IN_PROGRESS} has been uncordoned"
    yield guard(
        all_of(
            "A node that is being worked on stays cordoned, and free of web",
            Clause(closed.cordoned, seen),
            web.stays_off(IN_PROGRESS),
        )
    )
    yield all_of(
        "Deployment web keeps its requests and tolerations",
        web.keeps_requests(),
        web.keeps("tolerations", "tolerations"),
    )
    yield cluster.nodes_keep("labels")
