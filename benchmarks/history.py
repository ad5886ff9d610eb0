"""How soon a goal follows a write on each backend, and the memory that a full history takes."""

import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks import table
from benchmarks.speed import latency
from kubelings.cluster.kind.engine import find_engine
from kubelings.engine.connection import Cluster
from tests.harness import Learner
from tests.objects import deployment, plain

FLOOD = 1500  # Deployments' writes: more than the reader keeps, and enough to rotate the log.
# The second reads nothing but the history, so no watch of its own wakes it.
CHECKS = {
    "reads-objects": 'dig(cluster.get("ConfigMap", "switch"), "data", "on")',
    "reads-history": '[dig(a.request, "data", "on") for a in cluster.history.actions][-1:]',
}
CHECK = """\
from kubelings.checking import Goal, dig

def symptom(cluster):
    return True

def check(cluster):
    yield Goal("The switch is on", "True" in str({}), "")
    yield Goal("It never ends", False, "")
"""


def write_course(root):
    for order, (name, expression) in enumerate(CHECKS.items(), 1):
        folder = f"exercises/01_speed/{name}"
        files = {
            f"{folder}/exercise.yaml": f"title: {name}\norder: {order}\n",
            f"{folder}/lesson.md": "Turn the switch on.\n",
            f"{folder}/scene.yaml": "# Nothing to set up.\n",
            f"{folder}/hints.md": "Apply the ConfigMap.\n",
            f"{folder}/debrief.md": "It is on.\n",
            f"checks/01_speed/{name}.py": CHECK.format(expression),
        }
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
    return root


def measure(learner, backend):
    with Cluster.connect(learner.workspace) as cluster:

        def switch(wanted):
            cluster.learner_api.apply(plain("ConfigMap", "switch", data={"on": str(wanted)}))

        for name, target in zip(CHECKS, (100, 500), strict=True):
            with learner.watching(name, stderr=subprocess.DEVNULL) as watch:
                watch.until()
                what = f"{backend}: API write to a goal that {name.replace('-', ' ')}, p95"
                table.row(what, latency(watch, "switch", switch, 60), target, "ms")
                if name == "reads-history":
                    process = psutil.Process(watch.process.pid)
                    before = process.memory_full_info().uss
                    for _ in range(FLOOD):
                        cluster.learner_api.apply(deployment("web", 0))
                    latency(watch, "switch", switch, 2)
                    added = (process.memory_full_info().uss - before) / 1e6
                    table.row(f"{backend}: memory that a full history adds", added, 20, "MB")


def main():
    for backend in sys.argv[1:] or ("embedded", "kind"):
        if backend == "kind" and not find_engine():
            print("Not measured on kind: neither Docker nor Podman answers.")
            continue
        with tempfile.TemporaryDirectory() as folder:
            learner, course = Learner(Path(folder, "workspace")), Path(folder, "course")
            learner.run("init", "--backend", backend, "--course", write_course(course))
            try:
                learner.run("cluster", "up")
                measure(learner, backend)
            finally:
                learner.take_down()


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
