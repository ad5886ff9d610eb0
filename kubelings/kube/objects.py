"""Reading API objects, which stay plain dicts everywhere. Cheap to import."""

from datetime import UTC, datetime
from typing import Any, TypeAlias

Obj: TypeAlias = dict[str, Any]


def dig(value: Any, *path: str | int, default: Any = None) -> Any:
    """The value at a path, or the default if any step is missing or null."""
    for step in path:
        try:
            value = value[step]
        except (KeyError, IndexError, TypeError):
            return default
    return default if value is None else value


def name_of(obj: Obj) -> str:
    return str(dig(obj, "metadata", "name", default=""))


def namespace_of(obj: Obj) -> str:
    return str(dig(obj, "metadata", "namespace", default=""))


def uid_of(obj: Obj) -> str:
    return str(dig(obj, "metadata", "uid", default=""))


def labels_of(obj: Obj) -> dict[str, str]:
    return dict(dig(obj, "metadata", "labels", default={}))


def is_terminating(obj: Obj) -> bool:
    return bool(dig(obj, "metadata", "deletionTimestamp"))


def is_ready(obj: Obj) -> bool:
    """Whether a pod or a node is Ready, and not being deleted."""
    return condition_of(obj, "Ready").get("status") == "True" and not is_terminating(obj)


def node_of(pod: Obj) -> str:
    return str(dig(pod, "spec", "nodeName", default=""))


def owner_uids(obj: Obj) -> set[str]:
    return {each["uid"] for each in dig(obj, "metadata", "ownerReferences", default=[])}


def managers_of(obj: Obj, *field: str) -> list[Obj]:
    """The managedFields entries that own a field, such as `"f:spec", "f:replicas"`."""
    entries = dig(obj, "metadata", "managedFields", default=[])
    return [entry for entry in entries if dig(entry, "fieldsV1", *field) is not None]


def is_finished(pod: Obj) -> bool:
    return dig(pod, "status", "phase") in ("Succeeded", "Failed")


def condition_of(obj: Obj, condition_type: str) -> Obj:
    """The status condition of that type; empty if the object has none."""
    conditions: list[Obj] = dig(obj, "status", "conditions", default=[])
    return next((each for each in conditions if each.get("type") == condition_type), {})


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
