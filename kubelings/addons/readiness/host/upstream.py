"""Upstream's own controller: fetching its pinned manifests, and remembering that it was chosen."""

import os
from pathlib import Path

import yaml

from kubelings.addons.pod.network import is_http_url
from kubelings.addons.readiness.rule import CONTROLLER, CONTROLLER_NAMESPACE, CRD
from kubelings.cluster.versions import READINESS_CONTROLLER_VERSION
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.http import FetchError, fetch, without_credentials
from kubelings.kube.objects import Obj, name_of, namespace_of
from kubelings.storage import read_record, write_record

VERSION = READINESS_CONTROLLER_VERSION
URL_VARIABLE = "KUBELINGS_UPSTREAM_URL"

_RELEASE = (
    f"https://github.com/kubernetes-sigs/node-readiness-controller/releases/download/{VERSION}"
)
_FILES = {
    "crds.yaml": ("CustomResourceDefinition", "", CRD),
    "install.yaml": ("Deployment", CONTROLLER_NAMESPACE, CONTROLLER),
}
_RECORD = "upstream-controller.json"
_MAX_FILE_BYTES = 4 * 1024 * 1024
_ADVICE = (
    f"Nothing was changed. Check the network, or set {URL_VARIABLE} to a mirror of the release."
)


def download() -> list[Obj]:
    base = (os.environ.get(URL_VARIABLE) or _RELEASE).rstrip("/")
    if not is_http_url(base):
        raise BadInput(f"{URL_VARIABLE} is {base!r}.", "Set it to an http or https URL.")
    return [obj for file, wanted in _FILES.items() for obj in _objects(f"{base}/{file}", wanted)]


def chosen(folder: Path) -> list[Obj] | None:
    """Return its objects if it was chosen. They are kept so that scenes need no network."""
    record = read_record(folder / _RECORD)
    return list(record["objects"]) if record else None


def choose(folder: Path, objects: list[Obj]) -> None:
    write_record(folder / _RECORD, {"release": VERSION, "objects": objects})


def forget(folder: Path) -> None:
    (folder / _RECORD).unlink(missing_ok=True)


class _UpstreamLoader(yaml.SafeLoader):
    """Leaves times as the text that JSON needs."""


_UpstreamLoader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def _objects(url: str, wanted: tuple[str, str, str]) -> list[Obj]:
    try:
        text = fetch(url, max_bytes=_MAX_FILE_BYTES)
    except FetchError as error:
        raise EnvironmentFailed(error.cause, _ADVICE) from error
    try:
        objects = list(filter(None, yaml.load_all(text, _UpstreamLoader)))
    except yaml.YAMLError:
        objects = []
    are_objects = all(
        isinstance(obj, dict) and {"apiVersion", "kind"} <= obj.keys() and name_of(obj)
        for obj in objects
    )
    if not are_objects or wanted not in [
        (obj["kind"], namespace_of(obj), name_of(obj)) for obj in objects
    ]:
        raise EnvironmentFailed(
            f"{without_credentials(url)} is not the release's manifest "
            f"with {wanted[0]} {wanted[2]}.",
            _ADVICE,
        )
    return objects
