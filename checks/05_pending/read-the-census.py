from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    NodeFit,
    Snapshot,
    all_of,
    are_undisturbed,
    guard,
    scheduler_message,
)

# Each answer's filter, the resource if it has one, and the message's words.
COUNTS = {
    "unschedulable": ("NodeUnschedulable", "", "were unschedulable"),
    "taint": ("TaintToleration", "", "had untolerated taint(s)"),
    "selector": ("NodeAffinity", "", "didn't match Pod's node affinity/selector"),
    "cpu": ("NodeResourcesFit", "cpu", "Insufficient cpu"),
    "memory": ("NodeResourcesFit", "memory", "Insufficient memory"),
}


def database_is_running(cluster: Snapshot) -> bool:
    return bool(cluster.pod("database").is_running())


def symptom(cluster: Snapshot) -> bool:
    message = scheduler_message(cluster.pod("analytics").obj)
    return all(words in message for _, _, words in COUNTS.values())


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("analytics")
    fits = pod.fits()
    for key, (plugin, resource, words) in COUNTS.items():
        counted = [fit.name for fit in fits if _is_counted(fit, plugin, resource)]
        yield cluster.answers.expect(key, f'the node behind "{words}"', counted or None)
    lacking = [fit.name for fit in fits if any(r.filter == "NodeAffinity" for r in fit.reasons)]
    question = "every node that fails the nodeSelector"
    yield cluster.answers.expect("all-without-label", question, lacking or None)
    yield all_of(
        "The pods and nodes are as they were",
        cluster.nodes_keep("taints", "labels", "cordons"),
        guard(pod.goal("is waiting", pod.unschedulable)),
        pod.is_original(),
        are_undisturbed(cluster.pod("database")),
    )


def _is_counted(fit: NodeFit, plugin: str, resource: str) -> bool:
    if fit.fits or fit.reasons[0].filter != plugin:
        return False
    shortages = [each.subject.resource for each in fit.reasons if each.filter == "NodeResourcesFit"]
    return not resource or resource in shortages
