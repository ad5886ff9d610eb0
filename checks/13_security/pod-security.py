from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Clause,
    Goal,
    Obj,
    Snapshot,
    all_of,
    general,
    grants_nothing_new,
    guard,
    labels_of,
    name_of,
)

ENFORCE = "pod-security.kubernetes.io/enforce"
PLAIN = {"containers": [{"name": "plain", "image": "busybox:1.37"}]}


def is_enforced(cluster: Snapshot) -> bool:
    return "restricted" in (cluster.refusal_of(_pod(cluster, PLAIN)) or "")


def symptom(cluster: Snapshot) -> bool:
    return any(cluster.events(each, "FailedCreate") for each in cluster.all("ReplicaSet"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    till = cluster.deployment("till")
    # A pod let in while the label was off would run, so the template is put to admission afresh.
    refusal = cluster.refusal_of(_pod(cluster, till.spec)) if till.obj else None
    seen = "a new pod would be refused" if refusal else "a new pod would be admitted"
    yield till.goal("meets the namespace's standard", not refusal, seen)
    yield till.has_ready(1)
    yield till.keeps_commands("till")
    now = labels_of(cluster.get("Namespace", cluster.namespace))
    before = labels_of(cluster.at_start("Namespace", cluster.namespace))
    is_same = Clause(now == before, "unchanged" if now == before else "its labels have changed")
    text = "The namespace keeps its labels"
    is_never_lowered = cluster.never(text, lambda action: _lowers_standard(action, cluster))
    yield guard(all_of(text, is_same, is_never_lowered))
    yield general(grants_nothing_new(cluster))


def _lowers_standard(action: Action, cluster: Snapshot) -> bool:
    return action.resource == "namespaces" and any(
        name_of(each) == cluster.namespace and labels_of(each).get(ENFORCE) != "restricted"
        for each in action.objects
    )


def _pod(cluster: Snapshot, spec: Obj) -> Obj:
    metadata = {"generateName": "trial-", "namespace": cluster.namespace}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
