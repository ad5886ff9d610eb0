from collections.abc import Iterator

from kubelings.checking import Action, Clause, Goal, Snapshot, all_of, dig, guard

FINISHED = "worker-3"
IN_PROGRESS = "worker-1"
REPLICAS = 2


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    # A controller adds the taint that mirrors a cordon, some time after it.
    are_tainted = all(cluster.node(name).taints for name in (FINISHED, IN_PROGRESS))
    return are_tainted and web.unschedulable and web.nodes == ["worker-2"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, busy = cluster.deployment("web"), cluster.node(IN_PROGRESS)
    yield (
        cluster.node(FINISHED)
        .is_schedulable()
        .named("A node whose maintenance is over is schedulable")
    )
    yield web.has_ready(REPLICAS)
    yield web.was_placed_by_scheduler()
    seen = "it is cordoned" if busy.cordoned else f"{IN_PROGRESS} has been uncordoned"
    text = "A node that is being worked on stays cordoned, and free of web"
    yield guard(
        all_of(
            text,
            Clause(busy.cordoned, seen),
            web.stays_off(IN_PROGRESS),
            cluster.never(text, _uncordons_too_soon),
        )
    )
    yield all_of(
        "Deployment web keeps its requests and tolerations",
        web.keeps_requests(),
        web.keeps("tolerations", "tolerations"),
    )
    yield cluster.nodes_keep("labels")


def _uncordons_too_soon(action: Action) -> bool:
    is_that_node = (action.resource, action.name) == ("nodes", IN_PROGRESS)
    return is_that_node and any(not dig(node, "spec", "unschedulable") for node in action.objects)
