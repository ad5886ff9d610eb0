"""Turning on kind's audit log, with no folder of the host mounted in the node."""

import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kubelings.cluster import audit
from kubelings.cluster.backend import API_SERVER_FLAGS
from kubelings.cluster.kind.engine import Engine
from kubelings.kube.objects import Obj

_POLICY = f"/etc/kubelings-{audit.POLICY_FILE}"
_LOGS = f"/var/log/{audit.LOG_FOLDER}"

log = logging.getLogger(__name__)


def api_server_configuration() -> Obj:
    """The `apiServer` part of kubeadm's ClusterConfiguration."""
    policy = {"name": "audit-policy", "hostPath": _POLICY, "mountPath": _POLICY, "readOnly": True}
    logs = {"name": "audit-log", "hostPath": _LOGS, "mountPath": _LOGS}
    return {
        "extraArgs": API_SERVER_FLAGS | audit.flags(_POLICY, _LOGS),
        "extraVolumes": [policy | {"pathType": "File"}, logs | {"pathType": "DirectoryOrCreate"}],
    }


@contextmanager
def delivering_policy(engine: Engine, container: str, folder: Path) -> Iterator[None]:
    """Copy the policy into the control plane as soon as kind has made its container.

    The kubelet holds the API server back until the file is there. `exec` would not do: a process
    that joins a booting node can keep it from setting up its cgroups.
    """
    (source := folder / audit.POLICY_FILE).write_text(json.dumps(audit.policy()))
    is_over = threading.Event()

    def deliver() -> None:
        while not engine.succeeds("cp", source, f"{container}:{_POLICY}"):
            if is_over.wait(1):
                log.warning("The audit policy could not be copied into %s", container)
                return

    threading.Thread(target=deliver, name="audit-policy", daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
