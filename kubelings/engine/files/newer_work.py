"""Telling whether applying a file would undo what the learner has done with kubectl since."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from kubelings.checking.history import Action
from kubelings.engine.preparing import LAST_APPLIED, prepare
from kubelings.kube.api import Api, ApiError
from kubelings.kube.objects import Obj, dig, name_of, namespace_of

_Path = tuple[str, ...]


def is_superseded(api: Api, written: Obj, namespace: str, newer: Sequence[Action]) -> bool:
    """Whether kubectl has applied this object already, or changed what applying it would change.

    `newer` is what the learner did after the file was saved. A deletion alone supersedes nothing,
    since deleting an object is a usual way to have the file create it again.
    """
    try:
        obj = prepare(api, written, namespace)
        resource = api.resource_of(obj)
        live = api.get(resource, name_of(obj), namespace_of(obj))
    except ApiError:
        return False  # Applying it will show the refusal.
    if live and _was_applied(api, obj, live, namespace):
        return True
    address = (resource.group, resource.plural, namespace_of(obj), name_of(obj))
    paths = {
        path
        for action in newer
        if (action.group, action.resource, _namespace_of(action), action.name) == address
        if action.subresource in ("", "scale") and not (action.is_deletion or action.is_save)
        for path in _paths_written(action)
    }
    if not paths or not live:
        return bool(paths)
    with suppress(ApiError):  # Then it would be created again, as it is written.
        obj = api.apply(obj, dry_run=True)
    return any(not path or dig(live, *path) != dig(obj, *path) for path in paths)


def _was_applied(api: Api, obj: Obj, live: Obj, namespace: str) -> bool:
    with suppress(ValueError, LookupError, TypeError, AttributeError, ApiError):
        applied = json.loads(live["metadata"]["annotations"][LAST_APPLIED])
        return prepare(api, applied, namespace) == obj
    return False


def _namespace_of(action: Action) -> str:
    return "" if action.resource == "namespaces" else action.namespace


def _paths_written(action: Action) -> Iterator[_Path]:
    """The fields that a write set, down to the first list. The empty path is the whole object."""
    if action.subresource == "scale":
        yield ("spec", "replicas")
    elif action.verb != "patch" or action.request is None:
        yield ()
    elif isinstance(action.request, list):  # A JSON patch.
        for operation in action.request:
            steps = str(dig(operation, "path", default="")).split("/")[1:]
            end = next(
                (at for at, step in enumerate(steps) if step.lstrip("-0123456789") == ""), None
            )
            yield tuple(step.replace("~1", "/").replace("~0", "~") for step in steps[:end])
    else:
        yield from _leaves(action.request, ())


def _leaves(patch: Any, path: _Path) -> Iterator[_Path]:
    if isinstance(patch, dict) and patch:
        for key, value in patch.items():
            if key != LAST_APPLIED and not key.startswith("$"):
                yield from _leaves(value, (*path, key))
    elif path:
        yield path
