"""What the add-on tests share: reading nodes, and programs started by hand."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import yaml

from kubelings.addons.pod import programs
from kubelings.addons.readiness import rule as rules
from kubelings.addons.registry import AddonRegistry
from kubelings.course.schema import read_document
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.engine.step_registry import run_registered_step
from kubelings.kube.objects import condition_of, dig
from tests.harness import eventually

READINESS, GPU = map(AddonRegistry().find, ("readiness", "gpu"))


def run_step(cluster, name, options):
    """Run a step as a scene would, from a file in the workspace."""
    file = cluster.workspace.state / "scene.yaml"
    file.write_text(yaml.safe_dump({name: options}, sort_keys=False))
    run_registered_step(SceneBuilder(cluster), read_document(file), name, ())


def readiness_taints(api, node):
    taints = dig(api.get("Node", node), "spec", "taints", default=[])
    return [taint["key"] for taint in taints if taint["key"].startswith("readiness.k8s.io/")]


def await_condition(api, node, kind, reason):
    def reached():
        condition = condition_of(api.get("Node", node), kind)
        return condition.get("reason") == reason and condition

    return eventually(reached)


def set_condition(api, node, kind, status, **more):
    patch = {"status": {"conditions": [{"type": kind, "status": status, **more}]}}
    api.patch("Node", node, patch, subresource="status", patch_type="strategic-merge")


def rule_object(name, **spec):
    """Continuous, for nodes labelled `test=NAME`, and met when their condition C is True."""
    usual = {
        "conditions": [{"type": "C", "requiredStatus": "True"}],
        "enforcementMode": "continuous",
        "nodeSelector": {"matchLabels": {"test": name[:63]}},
        "taint": {"key": "readiness.k8s.io/test", "value": "pending", "effect": "NoSchedule"},
    }
    metadata = {"name": name}
    return {
        "apiVersion": rules.API_VERSION,
        "kind": rules.KIND,
        "metadata": metadata,
        "spec": usual | spec,
    }


def pod_environment(api, ca, folder, namespace, account):
    """What a pod with this service account would find, for a program started by hand."""
    path = api.resource("ServiceAccount").path(namespace, account, "token")
    (folder / "token").write_text(api.request("POST", path, {"spec": {}})["status"]["token"])
    (folder / "ca.crt").write_bytes(ca.read_bytes())
    server = urlsplit(api.server)
    return {
        "KUBERNETES_SERVICE_HOST": server.hostname,
        "KUBERNETES_SERVICE_PORT": str(server.port),
        "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
        programs.ACCOUNT_FOLDER: str(folder),
    }


@contextmanager
def bare_python(arguments, environment, log):
    """With no installed packages, as in the pod."""
    with log.open("ab") as output:
        command = [sys.executable, "-I", "-S", *map(str, arguments)]
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
