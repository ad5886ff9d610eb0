"""A guard against giving any subject a permission that it did not have, however narrow."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from kubelings.checking.goals import Goal
from kubelings.checking.service_accounts import Permission, permissions_of
from kubelings.kube.objects import Obj, labels_of, name_of, namespace_of

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot

_RBAC = ("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding")
_Key = tuple[str, str, str]  # The kind, the namespace and the name.


def grants_nothing_new(cluster: "Snapshot", but: Collection[str] = ()) -> Goal:
    """A guard: no subject has gained a permission, apart from these users.

    It reads the scene's bindings and those that the learner wrote, as they stand now.
    """
    text = "Nobody is granted more than the task needs"
    written = [
        obj
        for action in cluster.history.actions
        if action.group == "rbac.authorization.k8s.io"
        for obj in action.objects
        if obj.get("kind") in _RBAC
    ]
    if not written:
        return Goal(text, True, "", is_guard=True)
    live = {_key_of(obj): obj for kind in _RBAC for obj in cluster.all(kind, "")}
    scene = {_key_of(obj): obj for obj in cluster.objects_at_start if obj["kind"] in _RBAC}
    # The cluster's own roles are not recorded, so they are taken as they are now.
    held = set(_grants(scene.values(), live | scene))
    bindings = [live[key] for key in sorted({*scene, *map(_key_of, written)}) if key in live]
    for subject, permission in _grants(bindings, live):
        everywhere = permission._replace(namespace="")
        wider = (permission, everywhere, permission._replace(name=""), everywhere._replace(name=""))
        if subject not in but and not any((subject, each) in held for each in wider):
            return Goal(text, False, f"{subject} can now {permission}", is_guard=True)
    return Goal(text, True, "", is_guard=True)


def _grants(objects: Iterable[Obj], roles: Mapping[_Key, Obj]) -> Iterator[tuple[str, Permission]]:
    """Each user or group that the bindings among these objects name, with each permission."""
    for binding in (obj for obj in objects if "roleRef" in obj):
        namespace, kind = namespace_of(binding), binding["roleRef"]["kind"]
        key = (kind, namespace if kind == "Role" else "", binding["roleRef"]["name"])
        is_built_in = "kubernetes.io/bootstrapping" in labels_of(binding)
        for subject in binding.get("subjects") or []:
            name, own_namespace = subject["name"], subject.get("namespace", namespace)
            if is_built_in and (name.startswith("system:") or own_namespace == "kube-system"):
                continue
            if subject["kind"] == "ServiceAccount":
                name = f"system:serviceaccount:{own_namespace}:{name}"
            yield from ((name, each) for each in permissions_of(roles.get(key, {}), namespace))


def _key_of(obj: Obj) -> _Key:
    return obj["kind"], namespace_of(obj), name_of(obj)
