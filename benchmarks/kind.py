"""From command to first scene on kind, beside a bare `kind create cluster` of the same nodes."""

import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import table
from kubelings.cluster.backend import CONTROL_PLANE
from kubelings.cluster.kind.auditing import delivering_policy
from kubelings.cluster.kind.config import container_name, kind_config
from kubelings.cluster.kind.engine import PROVIDER_VARIABLE, find_engine
from kubelings.cluster.kind.images import node_image
from kubelings.cluster.kind.tools import find_tools
from tests.harness import Learner, quietly


def bare_creation(engine, folder):
    (folder / "kind.yaml").write_text(kind_config(engine))
    tools = find_tools(quietly)
    kind, name = tools["kind"], f"--name=kubelings-floor-{secrets.token_hex(3)}"
    private = {"KUBECONFIG": str(folder / "kubeconfig"), PROVIDER_VARIABLE: engine.program}
    options = {"env": os.environ | private, "capture_output": True, "check": True}
    create = [kind, "create", "cluster", name, "--config", folder / "kind.yaml"]
    try:
        container = container_name(name.removeprefix("--name="), CONTROL_PLANE)
        with delivering_policy(engine, container, folder):
            taken = table.timed(
                lambda: subprocess.run([*create, "--image", node_image()], **options)
            )
        # On cgroup v1, a node that is killed while it starts a container can be left frozen.
        for kind_of in ("nodes", "pods"):
            ready = ["wait", "--for=condition=Ready", "--timeout=5m", "--all", "-A", kind_of]
            subprocess.run([tools["kubectl"], f"--cache-dir={folder}", *ready], **options)
        return taken
    finally:
        subprocess.run([kind, "delete", "cluster", name], **options)


def first_scene(folder):
    learner = Learner(folder / "workspace")
    try:
        chosen = {"KUBELINGS_BACKEND": "kind"}
        return table.timed(lambda: learner.run("start", "first-toleration", env=chosen))
    finally:
        learner.take_down()


def main():
    if not (engine := find_engine()):
        print("Not measured: neither Docker nor Podman answers.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        floor = bare_creation(engine, folder)
        basis = f"{floor:.0f} s for kind alone"
        table.row("kind: to first scene", first_scene(folder), 1.25 * floor, "s", basis)


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
