"""Putting one baseline object back the way it was."""

from kubelings.kube.api import Api, ApiError
from kubelings.kube.objects import Obj, condition_of, dig, name_of, namespace_of

# Controllers count revisions in these.
_COUNTERS = ("deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation")


def restore(api: Api, wanted: Obj, live: Obj | None) -> None:
    is_node = wanted["kind"] == "Node"
    if live is None:
        api.create(_content(wanted) | ({"status": wanted["status"]} if is_node else {}))
    elif is_node:
        _restore_node(api, wanted, live)
    elif _content(live) != _content(wanted):
        _overwrite(api, wanted, live)


def _overwrite(api: Api, wanted: Obj, live: Obj) -> None:
    content = _content(wanted)
    content["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"]
    try:
        api.replace(content)
    except ApiError as refusal:
        if refusal.code != 422:
            raise
        # A field that cannot be changed differs, so the object was made anew. So it is again.
        api.delete(api.resource_of(wanted), name_of(wanted), namespace_of(wanted))
        api.create(_content(wanted))


def _restore_node(api: Api, wanted: Obj, live: Obj) -> None:
    original = wanted["status"]
    status: Obj = {
        field: dict.fromkeys(extra)
        for field in ("capacity", "allocatable")
        if (extra := set(dig(live, "status", field, default={})) - set(original[field]))
    }
    added = [
        {"type": condition["type"], "$patch": "delete"}
        for condition in dig(live, "status", "conditions", default=[])
        if not condition_of(wanted, condition["type"])
    ]
    if patch := status | ({"conditions": added} if added else {}):
        name = name_of(wanted)
        live = api.patch(
            "Node", name, {"status": patch}, subresource="status", patch_type="strategic-merge"
        )
    if _content(live) != _content(wanted):
        _overwrite(api, wanted, live)


def _content(obj: Obj) -> Obj:
    """What someone chose, without what the cluster works out for itself."""
    computed = ("status", "rules") if "aggregationRule" in obj else ("status",)
    chosen = ("name", "namespace", "labels", "finalizers")
    metadata = {key: value for key, value in obj["metadata"].items() if key in chosen}
    annotations = dig(obj, "metadata", "annotations", default={})
    metadata["annotations"] = {key: annotations[key] for key in annotations if key not in _COUNTERS}
    return {key: obj[key] for key in obj if key not in computed} | {"metadata": metadata}
