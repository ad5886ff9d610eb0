"""Replaying a history over the scene's objects, to tell what each action changed.

The audit log holds an object only as a write left it. What it was before is known only if the
scene had it or the learner wrote it earlier, and controllers may have changed it since.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from kubelings.checking.history import Action
from kubelings.checking.summaries import singular
from kubelings.kube.objects import Obj, dig, is_terminating, name_of, namespace_of

Key = tuple[str, str, str]  # The kind in lower case, the namespace and the name.


@dataclass(frozen=True)
class Change:
    """What one action did to one object. An object that is not known is empty."""

    action: Action
    key: Key
    before: Obj
    after: Obj  # For a deletion or an eviction, its last known state.
    known: Mapping[Key, Obj]  # Everything known before the action. Valid until the next change.
    at_start: Mapping[Key, Obj]

    @property
    def kind(self) -> str:
        return self.key[0]

    @property
    def label(self) -> str:
        return f"{self.kind} {self.key[2]}"

    def mentions(self, field: str) -> bool:
        """Whether the request names this field, as a key or in a JSON patch's path."""
        text = json.dumps(self.action.request)
        return f'"{field}"' in text or f"/{field}" in text


def replay(actions: Iterable[Action], objects_at_start: Iterable[Obj]) -> Iterator[Change]:
    at_start = {
        (obj["kind"].lower(), namespace_of(obj), name_of(obj)): obj for obj in objects_at_start
    }
    known = dict(at_start)
    for action in actions:
        named = {name_of(obj): obj for obj in action.objects}
        for name in named or filter(None, [action.name]):
            key = (singular(action.resource), action.namespace, name)
            before = {} if action.code == 201 and not action.subresource else known.get(key, {})
            after = _state_after(action, before, named.get(name, {}))
            yield Change(action, key, before, after, known, at_start)
            is_held = is_terminating(after) and _lingers(after)
            if action.is_eviction or (action.is_deletion and not is_held):
                known.pop(key, None)
            elif after:
                known[key] = after


def finalizers_of(obj: Obj) -> set[str]:
    in_spec = dig(obj, "spec", "finalizers", default=[]) if obj.get("kind") == "Namespace" else []
    return {*dig(obj, "metadata", "finalizers", default=[]), *in_spec}


def _lingers(obj: Obj) -> bool:
    return bool(finalizers_of(obj) or dig(obj, "metadata", "deletionGracePeriodSeconds"))


def _state_after(action: Action, before: Obj, returned: Obj) -> Obj:
    if action.subresource != "scale":
        return returned or before
    # A Scale counts pods but not ready ones, so it stands in only for an unknown controller.
    status = {"readyReplicas": dig(returned, "status", "replicas", default=0)}
    controller = before or {"status": status}
    replicas = {"replicas": dig(returned, "spec", "replicas", default=0)}
    return controller | {"spec": controller.get("spec", {}) | replicas}
