from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, all_of, dig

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
    yield cluster.daemonset("log-agent").is_left_alone()
    yield cluster.nodes_keep("cordons", but=[NODE])
    yield cluster.nodes_keep("taints")
