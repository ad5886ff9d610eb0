from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Snapshot, labels_of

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
    seen = "unchanged" if now == before else "they have changed"
    yield Goal("The namespace keeps its labels", now == before, seen, is_guard=True)


def _pod(cluster: Snapshot, spec: Obj) -> Obj:
    metadata = {"generateName": "trial-", "namespace": cluster.namespace}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
