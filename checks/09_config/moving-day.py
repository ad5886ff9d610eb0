from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Clause,
    Controller,
    Goal,
    Setting,
    Snapshot,
    all_of,
    container_of,
    data_of,
    dig,
    guard,
    is_finished,
    is_terminating,
    listed,
    parse_quantity,
    pod_requests,
)

PATH = "/etc/bank/token"
NEEDS = {"checkout": {"cpu": "200m", "memory": "128Mi"}, "audit": {"cpu": "50m", "memory": "32Mi"}}
QUOTA = {"cpu": 600, "memory": 512 * 2**20}
NOT_YOURS = (
    ("ResourceQuota", "budget", "spec"),
    ("LimitRange", "house-rules", "spec"),
    ("ConfigMap", "platform", "data"),
)


def rules_are_enforced(cluster: Snapshot) -> bool:
    """Two bare containers exceed the quota only once they have been given the defaults."""
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "bare", "namespace": cluster.namespace},
        "spec": {"containers": [{"name": name, "image": "busybox:1.37"} for name in NEEDS]},
    }
    return "exceeded quota" in (cluster.refusal_of(pod) or "")


def symptom(cluster: Snapshot) -> bool:
    return any(cluster.events(each, "FailedCreate") for each in cluster.all("ReplicaSet"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    app = cluster.deployment("checkout")
    yield all_of(
        "Deployment checkout has both pods ready, within the quota",
        app.has_ready(2),
        _is_within_quota(cluster),
    )
    classes = sorted({dig(pod, "status", "qosClass", default="unknown") for pod in app.pods})
    seen = f"they are {listed(classes)}" if classes else "no pods"
    yield app.goal("has its pods in the Guaranteed class", classes == ["Guaranteed"], seen)
    yield _requests_enough(app)

    live = data_of(cluster.at_start("ConfigMap", "platform"))["live-db-host"]
    host = app.environment("checkout").get("DB_HOST")
    seen = (
        f"it is {host.value}, from {host.source or 'the manifest'}" if host else "it has no value"
    )
    yield all_of(
        "Deployment checkout gets the live DB_HOST from ConfigMap platform",
        app.clause(host == Setting(live, "ConfigMap platform"), seen),
        app.has_current_environment("checkout"),
    )

    token = data_of(cluster.at_start("Secret", "bank", "old-shop"))["token"]
    fault = _fault_of(app.mounted_files("checkout").get(PATH), token)
    yield app.goal(
        f"gets the right token in {PATH}, from a Secret", not fault, fault or "it matches"
    )

    yield app.keeps_commands(*NEEDS)
    changed = [
        f"{kind} {name}"
        for kind, name, part in NOT_YOURS
        if not cluster.object(kind, name).is_unchanged(part)
    ]
    seen = f"changed or deleted: {listed(changed)}" if changed else "unchanged"
    text = "The other team's objects are left as they were"
    never_edited = cluster.never(text, lambda action: _edits_theirs(cluster, action))
    yield all_of(text, guard(Clause(not changed, seen)), never_edited)


def _edits_theirs(cluster: Snapshot, action: Action) -> bool:
    return action.namespace == cluster.namespace and any(
        obj.get(part) != cluster.at_start(kind, name)[part]
        for obj in action.objects
        for kind, name, part in NOT_YOURS
        if (obj.get("kind"), action.name) == (kind, name)
    )


def _is_within_quota(cluster: Snapshot) -> Clause:
    """A quota that was raised and then put back does not evict what slipped in meanwhile."""
    live = [pod for pod in cluster.all("Pod") if not is_finished(pod) and not is_terminating(pod)]
    over = [
        resource
        for resource, most in QUOTA.items()
        if sum(pod_requests(pod).get(resource, 0) for pod in live) > most
    ]
    return Clause(not over, f"the pods request too much {listed(over)}" if over else "")


def _requests_enough(app: Controller) -> Goal:
    short = {
        f"{name} has too little {resource}"
        for pod in app.pods
        for name, needs in NEEDS.items()
        for resource, need in needs.items()
        if parse_quantity(dig(container_of(pod, name), "resources", "requests", resource) or 0)
        < parse_quantity(need)
    }
    seen = listed(sorted(short), empty="both have enough") if app.pods else "no pods"
    return app.goal("requests what each container needs", bool(app.pods) and not short, seen)


def _fault_of(file: Setting | None, token: str) -> str:
    if not file:
        return "nothing provides that file"
    if not file.source.startswith("Secret"):
        return f"it comes from {file.source}"
    if file.value == token:
        return ""
    if file.value.strip() == token:
        return "the file has a newline or a space too many"
    return "the file holds something else"
