"""How soon a drill is ready on a running embedded cluster."""

import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import table
from tests.harness import Learner

SEEDS = range(1, 41)


def main():
    with tempfile.TemporaryDirectory() as folder:
        learner = Learner(Path(folder, "workspace"))
        learner.run("init", "--backend", "embedded")
        try:
            learner.run("cluster", "up")
            taken = [table.timed(partial(learner.run, "drill", "--seed", seed)) for seed in SEEDS]
        finally:
            learner.take_down()
    table.row("`drill`, median", statistics.median(taken), 3, "s")
    table.row("`drill`, p95", table.percentile(taken, 95), 10, "s")


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
