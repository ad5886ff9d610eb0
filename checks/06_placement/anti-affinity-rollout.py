from collections.abc import Iterator

from kubelings.checking import Action, Goal, Snapshot, all_of, dig, guard

REPLICAS = 3


def the_old_release_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("web").unschedulable


def stops_several_old_pods(action: Action) -> bool:
    """Whether it let the stalled rollout take more than one pod down at once."""
    if (action.resource, action.name, action.subresource) != ("deployments", "web", ""):
        return False
    web = Snapshot.of(action.objects).deployment("web", action.namespace)
    status = web.obj.get("status", {})
    old_pods = status.get("replicas", 0) - status.get("updatedReplicas", 0)
    return bool(min(old_pods, web.rollout_limits()[1]) > 1)


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    env = dig(web.spec, "containers", 0, "env", default=[])
    is_new = {"name": "RELEASE", "value": "v2"} in env
    yield all_of(
        "Deployment web has all 3 pods of v2 ready, placed by the scheduler",
        web.has_ready(REPLICAS),
        web.clause(is_new, "its template is not that of v2"),
        web.was_placed_by_scheduler(),
    )
    unavailable = min(web.rollout_limits()[1], REPLICAS)
    seen = f"its strategy lets {unavailable} of {REPLICAS} pods be unavailable"
    yield web.goal("would not stall in its next rollout", unavailable > 0, seen)
    text = "Deployment web keeps 2 pods up in a rollout"
    yield all_of(
        text, guard(web.clause(unavailable <= 1, seen)), cluster.never(text, stops_several_old_pods)
    )
    yield web.stays_up()
    yield all_of(
        "Deployment web keeps its anti-affinity and labels, with no new toleration",
        web.keeps("anti-affinity", "affinity", "podAntiAffinity"),
        web.keeps_labels(),
        guard(web.tolerates_only()),
    )
