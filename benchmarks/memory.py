"""The embedded cluster's private memory after a few scenes: what each further cluster costs."""

import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks import table
from tests.harness import Learner

SCENES = ("first-pod", "first-toleration", "bind-by-hand", "storage-incident", "admission-policy")


def main():
    with tempfile.TemporaryDirectory() as folder:
        learner = Learner(Path(folder, "workspace"))
        learner.run("init", "--backend", "embedded")
        try:
            for exercise in SCENES:
                learner.run("start", exercise)
            processes = list(map(psutil.Process, learner.cluster.backend.pids().values()))
            # USS also counts the programs' code, but only while no other cluster is running.
            private = sum(area.anonymous for each in processes for area in each.memory_maps())
            unique = sum(each.memory_full_info().uss for each in processes)
        finally:
            learner.take_down()
    what = f"Embedded: private memory after {len(SCENES)} scenes"
    table.row(what, private / 1e6, 260, "MB", f"USS is {unique / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
