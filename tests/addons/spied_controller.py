"""Runs the controller from the zip that pods get, and logs each write that it sends.

On a node labelled `meddle`, another writer gets in between each read and the write made from it.
"""

import runpy
import sys

bundle = sys.argv[1]
sys.path.insert(0, bundle)

from kubelings.addons.pod.client import MERGE, NODES, PodClient  # noqa: E402
from kubelings.addons.pod.process import log  # noqa: E402

send = PodClient.request


def request(client, method, path, *rest):
    if method != "GET":
        log(f"write {path}")
    if method == "PATCH" and path.startswith(NODES):
        node = send(client, "GET", path)
        if key := node["metadata"]["labels"].get("meddle"):
            taints = [*node["spec"].get("taints", []), {"key": key, "effect": "NoSchedule"}]
            patch = {"metadata": {"labels": {"meddle": None}}, "spec": {"taints": taints}}
            send(client, "PATCH", path, patch, MERGE)
    return send(client, method, path, *rest)


PodClient.request = request
sys.argv = [bundle, "controller"]
runpy.run_path(bundle, run_name="__main__")
