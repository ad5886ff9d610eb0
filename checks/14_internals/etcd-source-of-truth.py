"""Checks speak only to the API server, so the scene notes what etcd recorded as it wrote."""

import random
from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Scene, Snapshot, data_of, dig


def write_history(scene: Scene) -> None:
    password = f"open-{random.randrange(100_000, 1_000_000)}"
    scene.create(_object("Secret", "vault") | {"stringData": {"password": password}})
    versions = [scene.create(_object("ConfigMap", "motd") | {"data": {"text": "Welcome"}})]
    greetings = ["Hello", "Good day", "Back soon", "All well", "Mind the gap", "Tea at four"]
    for text in random.sample(greetings, random.randint(2, len(greetings))):
        versions.append(scene.patch("ConfigMap", "motd", {"data": {"text": text}}))
    scene.notes["revisions"] = [_revision(each) for each in versions]


def symptom(cluster: Snapshot) -> bool:
    return bool(_history(cluster) and cluster.get("Secret", "vault"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    answers, history = cluster.answers, _history(cluster)
    key = "/registry/minions/worker-1" if cluster.node("worker-1").obj else None
    yield answers.expect("key", "where etcd keeps worker-1", key)
    password = data_of(cluster.get("Secret", "vault")).get("password")
    yield answers.expect("password", "what Secret vault holds", password)
    yield answers.expect("writes", "how often motd has been written", len(history) or None)
    yield answers.expect("created", "the revision that created motd", next(iter(history), None))
    yield cluster.object("Secret", "vault").is_unchanged("data")
    yield cluster.object("ConfigMap", "motd").is_unchanged("data")


def _history(cluster: Snapshot) -> list[str]:
    """Empty if motd has been written since."""
    revisions: list[str] = cluster.notes["revisions"]
    return revisions if _revision(cluster.get("ConfigMap", "motd")) == revisions[-1] else []


def _revision(obj: Obj) -> str:
    return str(dig(obj, "metadata", "resourceVersion"))


def _object(kind: str, name: str) -> Obj:
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}}
