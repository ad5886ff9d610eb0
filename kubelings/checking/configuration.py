"""What a container started now would be given, and by which ConfigMap or Secret."""

import base64
import posixpath
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kubelings.checking.containers import container_of, container_status_of
from kubelings.checking.goals import Goal
from kubelings.kube.objects import Obj, dig

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot
    from kubelings.checking.workloads import Workload

_KINDS = {"configMap": "ConfigMap", "secret": "Secret"}


@dataclass(frozen=True)
class Setting:
    """A value, and its `source`: like `ConfigMap shop`, or empty if it is in the pod's spec."""

    value: str
    source: str = ""


def data_of(obj: Obj) -> dict[str, str]:
    """The data of a ConfigMap, or the decoded data of a Secret."""
    data: dict[str, str] = obj.get("data") or {}
    if obj.get("kind") != "Secret":
        return data
    return {key: base64.b64decode(text).decode(errors="replace") for key, text in data.items()}


def environment_of(cluster: "Snapshot", workload: "Workload", container: Obj) -> dict[str, Setting]:
    """As for a kubelet, later entries win, and `env` wins over `envFrom`."""
    found: dict[str, Setting] = {}
    for entry in container.get("envFrom", []):
        for field, kind in _KINDS.items():
            offered = _offered(cluster, workload, kind, dig(entry, f"{field}Ref", "name"))
            found |= {entry.get("prefix", "") + key: each for key, each in offered.items()}
    for variable in container.get("env", []):
        if "valueFrom" not in variable:
            found[variable["name"]] = Setting(variable.get("value", ""))
        for field, kind in _KINDS.items():
            reference = dig(variable, "valueFrom", f"{field}KeyRef", default={})
            offered = _offered(cluster, workload, kind, reference.get("name"))
            if reference.get("key") in offered:
                found[variable["name"]] = offered[reference["key"]]
    return found


def mounted_files(cluster: "Snapshot", workload: "Workload", container: Obj) -> dict[str, Setting]:
    """By their paths in the container."""
    volumes = {volume["name"]: volume for volume in workload.spec.get("volumes", [])}
    found: dict[str, Setting] = {}
    for mount in container.get("volumeMounts", []):
        for path, setting in _files_in(cluster, workload, volumes.get(mount["name"], {})).items():
            within = posixpath.relpath(f"/{path}", f"/{mount.get('subPath', '')}")
            if within.split("/")[0] != "..":
                found[posixpath.normpath(posixpath.join("/", mount["mountPath"], within))] = setting
    return found


def has_current_environment(cluster: "Snapshot", workload: "Workload", container: str) -> Goal:
    """The container has started, in every pod, since the data that it copies was last written."""
    settings = environment_of(cluster, workload, container_of(workload.obj, container))
    starts = [
        dig(container_status_of(pod, container), "state", "running", "startedAt")
        for pod in workload.pods
    ]
    claim = "was started with the current settings"
    if not starts or not all(starts):
        return workload.goal(claim, False)
    for source in sorted({setting.source for setting in settings.values()} - {""}):
        kind, name = source.split()
        if _last_written(cluster.get(kind, name, workload.namespace)) > min(starts):
            return workload.goal(claim, False, f"{source} has changed since; replace the pods")
    return workload.goal(claim, True, "no setting has changed since")


def _last_written(obj: Obj) -> str:
    entries = dig(obj, "metadata", "managedFields", default=[])
    times = (each.get("time", "") for each in entries if "f:data" in each.get("fieldsV1", {}))
    return max(times, default="")


def _files_in(cluster: "Snapshot", workload: "Workload", volume: Obj) -> dict[str, Setting]:
    files: dict[str, Setting] = {}
    for source in (volume, *dig(volume, "projected", "sources", default=[])):
        for field, kind in _KINDS.items():
            reference = source.get(field, {})
            name = reference.get("name") or reference.get("secretName")
            offered = _offered(cluster, workload, kind, name)
            items = reference.get("items") or [{"key": key, "path": key} for key in offered]
            files |= {
                item["path"]: offered[item["key"]] for item in items if item["key"] in offered
            }
    return files


def _offered(
    cluster: "Snapshot", workload: "Workload", kind: str, name: str | None
) -> dict[str, Setting]:
    data = data_of(cluster.get(kind, name, workload.namespace)) if name else {}
    return {key: Setting(value, f"{kind} {name}") for key, value in data.items()}
