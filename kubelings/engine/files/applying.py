"""Applying a learner's objects: all are validated first, so a bad file changes nothing."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from kubelings.checking.pod_facts import node_of
from kubelings.course.yaml_files import Document
from kubelings.engine.files.preparing import prepare
from kubelings.engine.files.refusals import explain_refusal
from kubelings.errors import BadFile
from kubelings.kube.api import FIELD_MANAGER, Api, ApiError, UnknownKind
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import Obj, dig, is_finished, is_terminating, name_of, namespace_of
from kubelings.kube.waiting import retry, wait_for

# What the learner wrote with these is theirs to remove by deleting it from the file.
_WHOLE_FILE_MANAGERS = ("kubectl-client-side-apply", "kubectl-create", "kubectl-replace")
_DELETION_SECONDS = 20
_LAGGING_SECONDS = 5


class Action(Enum):
    APPLY = auto()
    RECREATE = auto()
    BIND = auto()
    DEFER = auto()  # It cannot be validated until an earlier object in the file exists.
    SKIP = auto()


@dataclass(frozen=True)
class _Change:
    document: Document
    obj: Obj
    live: Obj | None
    action: Action
    why: str = ""


def apply_documents(cache: WatchCache, documents: Sequence[Document]) -> list[str]:
    """Returns what was done, in sentences."""
    changes: list[_Change] = []
    for document in documents:
        try:
            changes.append(_plan(cache.api, document))
        except ApiError as refusal:
            if not _awaits(refusal, document, changes):
                raise explain_refusal(document, refusal) from None
            changes.append(_Change(document, document.value, None, Action.DEFER))
    # What may yet be refused goes before anything that could not be taken back.
    changes.sort(key=lambda change: change.live is not None or change.action is Action.BIND)
    said: list[str] = []
    for change in changes:
        try:
            said += _carry_out(cache, change)
        except ApiError as refusal:
            _undo_creations(cache.api, changes[: changes.index(change)])
            raise explain_refusal(change.document, refusal) from None
    return said


def _plan(api: Api, document: Document) -> _Change:
    obj = prepare(api, document.value)
    if obj["kind"] == "Binding":
        return _plan_binding(api, document, obj)
    live = api.get(api.resource_of(obj), name_of(obj), namespace_of(obj))
    if live is None:
        api.create(obj, dry_run=True)
        return _Change(document, obj, None, Action.APPLY)
    if is_terminating(live) or (obj["kind"] == "Pod" and is_finished(live)):
        why = "the old one had ended"
    else:
        try:
            api.apply(obj, dry_run=True)
            return _Change(document, obj, live, Action.APPLY)
        except ApiError as refusal:
            if refusal.code != 422 or obj["kind"] in ("Node", "Namespace"):
                _require_valid_as_new(api, obj)  # Its complaints have paths, and so lines.
                raise
        why = "the change is to a field that cannot be updated"
    _require_valid_as_new(api, obj)
    return _Change(document, obj, live, Action.RECREATE, why)


def _require_valid_as_new(api: Api, obj: Obj) -> None:
    """The name is found to be taken only after validation and admission have passed."""
    try:
        api.create(obj, dry_run=True)
    except ApiError as refusal:
        # What the old object holds is free once it has gone.
        is_self = re.search("exceeded quota|is already allocated", refusal.cause)
        if refusal.reason != "AlreadyExists" and not is_self:
            raise


def _plan_binding(api: Api, document: Document, obj: Obj) -> _Change:
    pod = api.get("Pod", name_of(obj), namespace_of(obj))
    target = dig(obj, "target", "name")
    if pod and node_of(pod) and node_of(pod) == target:
        return _Change(document, obj, None, Action.SKIP)
    api.create(obj, dry_run=True)
    # The API server would accept it, and a binding cannot be undone.
    if not api.get("Node", target):
        raise document.error(
            ["target", "name"], f'there is no node "{target}"', "`kubectl get nodes` lists them."
        )
    return _Change(document, obj, None, Action.BIND)


def _awaits(refusal: ApiError, document: Document, earlier: Sequence[_Change]) -> bool:
    new = [change.obj for change in earlier if change.live is None]
    if isinstance(refusal, UnknownKind):
        return any(dig(obj, "spec", "names", "kind") == document.value["kind"] for obj in new)
    return refusal.code in (403, 404) and any(name_of(obj) in refusal.cause for obj in new)


def _carry_out(cache: WatchCache, change: _Change) -> Iterator[str]:
    api, obj = cache.api, change.obj
    what = f"{obj['kind']} {name_of(obj)}"
    if change.action is Action.DEFER:
        planned = retry(lambda: _plan(api, change.document), _LAGGING_SECONDS)
        yield from _carry_out(cache, planned)
    elif change.action is Action.BIND:
        api.create(obj)
        yield f"Bound pod {name_of(obj)} to {obj['target']['name']}."
    elif change.action is Action.RECREATE:
        _recreate(cache, change)
        yield f"Deleted {what} and created it again, because {change.why}."
    elif change.action is Action.APPLY:
        if change.live and _adopt_kubectl_fields(api, change.live):
            yield from _carry_out(cache, _plan(api, change.document))
            return
        api.apply(obj)
        yield f"{'Updated' if change.live else 'Created'} {what}."


def _recreate(cache: WatchCache, change: _Change) -> None:
    api, obj = cache.api, change.obj
    address = (api.resource_of(obj), name_of(obj), namespace_of(obj))
    api.delete(*address, grace_seconds=0 if obj["kind"] == "Pod" else None)
    cache.informer(obj["kind"])
    if not wait_for(cache, lambda: not api.get(*address), _DELETION_SECONDS):
        holders = ", ".join(dig(api.get(*address), "metadata", "finalizers", default=[]))
        raise BadFile(
            change.document.file,
            change.document.line_of(),
            f"{obj['kind']} {name_of(obj)} must be made again, but {holders} holds the old one",
            "Remove whatever uses it, then check again.",
        )
    retry(lambda: api.apply(obj), _LAGGING_SECONDS)


def _adopt_kubectl_fields(api: Api, live: Obj) -> bool:
    """Whether there were any. Apply removes only the fields that its own manager set."""
    entries = dig(live, "metadata", "managedFields", default=[])
    managers = (*_WHOLE_FILE_MANAGERS, FIELD_MANAGER)
    ours = [each for each in entries if each["manager"] in managers and "subresource" not in each]
    if all(each["manager"] == FIELD_MANAGER for each in ours):
        return False
    fields: Obj = {}
    for entry in ours:
        _merge(fields, entry["fieldsV1"])
    adopted = ours[0] | {"manager": FIELD_MANAGER, "operation": "Apply", "fieldsV1": fields}
    patch = {"metadata": {"managedFields": [adopted, *(e for e in entries if e not in ours)]}}
    api.patch(api.resource_of(live), name_of(live), patch, namespace_of(live))
    return True


def _merge(into: Obj, tree: Obj) -> None:
    for key, branch in tree.items():
        _merge(into.setdefault(key, {}), branch)


def _undo_creations(api: Api, done: Sequence[_Change]) -> None:
    for change in reversed(done):
        if change.live is None and change.action in (Action.APPLY, Action.DEFER):
            with suppress(ApiError):
                obj = prepare(api, change.obj)
                api.delete(api.resource_of(obj), name_of(obj), namespace_of(obj), grace_seconds=0)
