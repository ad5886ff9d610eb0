import secrets
from collections.abc import Iterator

from kubelings.checking import Goal, Scene, Snapshot, data_of, listed, uid_of

THEIRS = ("database", "timeout", "replica")


def edit_as_a_colleague(scene: Scene) -> None:
    mark = secrets.token_hex(2)
    data = {"connections": "50", "debug": "true", "timeout": "30s"}
    data |= {"database": f"db-{mark}", "replica": f"db-{mark}-standby"}
    scene.apply(
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": data}
    )


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.get("ConfigMap", "settings"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    live, original = cluster.get("ConfigMap", "settings"), cluster.at_start("ConfigMap", "settings")
    data, before = data_of(live), data_of(original)
    connections = data.get("connections", "not set")
    yield Goal("connections is 200", connections == "200", f"it is {connections}")
    yield Goal(
        "debug is removed", "debug" not in data, "it is there" if "debug" in data else "it is"
    )
    lost = [key for key in THEIRS if data.get(key) != before.get(key)]
    seen = f"changed or lost: {listed(lost)}" if lost else "they are"
    yield Goal("The other entries are kept", not lost, seen, is_guard=True)
    is_same = uid_of(live) == uid_of(original)
    seen = "it is" if is_same else "it has been deleted"
    yield Goal("ConfigMap settings is still the same object", is_same, seen, is_guard=True)
