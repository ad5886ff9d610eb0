from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Action,
    Goal,
    RiskKind,
    Snapshot,
    all_of,
    dig,
    name_of,
    node_of,
)

NODE = "worker-2"
OTHERS = ("worker-1", "worker-3")


def all_are_on_the_node(cluster: Snapshot) -> bool:
    return bool(
        cluster.deployment("web").runs_on(NODE)
        and cluster.pod("status-page").runs_on(NODE)
        and cluster.daemonset("log-agent").has_ready(len(WORKERS))
    )


def symptom(cluster: Snapshot) -> bool:
    return not any(cluster.node(name).taints for name in WORKERS)


def removes(action: Action, pods: set[str]) -> bool:
    is_removal = action.resource == "pods" and (action.is_deletion or action.is_eviction)
    return is_removal and bool(pods & {action.name, *map(name_of, action.objects)})


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, page = cluster.deployment("web"), cluster.pod("status-page")
    yield cluster.node(NODE).is_drained()
    yield all_of(
        "Deployment web runs on another worker, placed by the scheduler",
        web.runs_on(*OTHERS),
        web.has_ready(1),
        web.was_placed_by_scheduler(),
    )
    image = dig(page.spec, "containers", 0, "image")
    has_image = image == dig(page.original, "spec", "containers", 0, "image")
    back = all_of(
        "Pod status-page runs on another worker, placed by the scheduler",
        page.runs_on(*OTHERS),
        page.clause(has_image, f"its image is {image}"),
        page.was_placed_by_scheduler(),
    )
    # Its absence is a step on the way, and no reason to suggest a reset.
    yield Goal(back.text, back.met, back.detail)
    pods = {name_of(pod) for pod in cluster.all_at_start("Pod") if node_of(pod) == NODE}
    agents = {name for name in pods if name.startswith("log-agent-")}
    yield cluster.daemonset("log-agent").is_left_alone()
    yield cluster.never(f"The log-agent pod on {NODE} keeps running", lambda a: removes(a, agents))
    yield cluster.avoids("Every pod gets its grace period", RiskKind.FORCE_DELETE, names=pods)
    yield cluster.nodes_keep("cordons", but=[NODE])
    yield cluster.nodes_keep("taints")
