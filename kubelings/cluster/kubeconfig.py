"""The learner's kubeconfig. kubelings never takes its own credentials from this file."""

import base64
from pathlib import Path

import yaml

from kubelings.cluster.backend import NAMESPACE, Access
from kubelings.kube.objects import Obj, dig
from kubelings.storage import write_atomically

_NAME = "kubelings"


def write_kubeconfig(path: Path, access: Access, *, for_learner: bool = True) -> None:
    access = access.learner if for_learner else access
    user = {
        "client-certificate-data": _encoded(access.certificate),
        "client-key-data": _encoded(access.key),
    }
    context = {"cluster": _NAME, "user": _NAME, "namespace": NAMESPACE}
    document = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": _NAME, "cluster": _cluster(access)}],
        "users": [{"name": _NAME, "user": user}],
        "contexts": [{"name": _NAME, "context": context}],
        "current-context": _NAME,
    }
    write_atomically(path, yaml.safe_dump(document))


def leads_only_to(path: Path, access: Access, *, for_learner: bool = True) -> bool:
    """Whether the file will do. A learner may add users and contexts, but not another cluster."""
    try:
        document = yaml.safe_load(content := path.read_bytes())
    except (OSError, yaml.YAMLError):
        return False
    # Nothing done with kubelings' own certificate would be in the history.
    if (
        for_learner
        and access.learner != access
        and _encoded(access.certificate).encode() in content
    ):
        return False
    ours = [{"name": _NAME, "cluster": _cluster(access)}]
    return bool(dig(document, "clusters") == ours and dig(document, "current-context"))


def _cluster(access: Access) -> Obj:
    return {"server": access.server, "certificate-authority-data": _encoded(access.ca)}


def _encoded(path: Path) -> str:
    return base64.b64encode(path.read_bytes()).decode()
