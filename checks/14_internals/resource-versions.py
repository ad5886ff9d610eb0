import secrets
from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Clause,
    Goal,
    Obj,
    Scene,
    Snapshot,
    all_of,
    data_of,
    guard,
    listed,
    uid_of,
)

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
    settings = cluster.object("ConfigMap", "settings")
    data, before = data_of(settings.obj), data_of(settings.original)
    connections = data.get("connections", "not set")
    yield Goal("connections is 200", connections == "200", f"connections is {connections}")
    yield Goal("debug is removed", "debug" not in data, f"debug is {data.get('debug', 'not set')}")

    def lost_from(obj: Obj) -> list[str]:
        return [key for key in THEIRS if data_of(obj).get(key) != before[key]]

    def overwrites(action: Action) -> bool:
        versions = (obj for obj in action.objects if uid_of(obj) == uid_of(settings.original))
        return any(map(lost_from, versions))

    text, lost = "The other entries are kept", lost_from(settings.obj)
    is_kept = Clause(not lost, f"changed or lost: {listed(lost)}" if lost else "unchanged")
    yield guard(all_of(text, is_kept, cluster.never(text, overwrites)))
    yield settings.is_original()
