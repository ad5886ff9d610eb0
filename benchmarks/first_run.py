"""From a fresh clone with cold caches to its first scene, beside the 0.1.0 release."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from benchmarks import table

CHECKOUT = Path(__file__).parent.parent
RELEASE = "1af4dba"


def first_run(commit):
    """Seconds that `make run` takes to set the first scene, and its longest silence."""
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", CHECKOUT, clone], check=True)
        subprocess.run(["git", "-C", clone, "checkout", "--quiet", "--detach", commit], check=True)
        cold = ("XDG_CACHE_HOME", "PIP_CACHE_DIR", "KUBELINGS_CACHE_DIR", "KUBELINGS_WORKSPACE")
        env = os.environ | {name: f"{folder}/{name.lower()}" for name in cold}
        env |= {"KUBELINGS_BACKEND": "embedded", "KUBELINGS_BIN_DIR": "", "PYTHONPATH": ""}
        in_clone = {"cwd": clone, "env": env}
        command = ["make", "run", "ARGS=start first-toleration"]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        times, lines = [time.perf_counter()], []
        try:
            with subprocess.Popen(command, **in_clone, **output) as make:
                for line in make.stdout:
                    times.append(time.perf_counter())
                    lines.append(line)
            times.append(time.perf_counter())
        finally:
            if (program := clone / ".venv/bin/kubelings").exists():
                subprocess.run([program, "cluster", "down"], **in_clone, stderr=subprocess.DEVNULL)
        if make.returncode:
            sys.exit(f"`make run` failed at {commit}:\n{''.join(lines[-20:])}")
        return times[-1] - times[0], max(later - earlier for earlier, later in pairwise(times))


def main():
    has_release = ["git", "-C", CHECKOUT, "cat-file", "-e", RELEASE]
    if subprocess.run(has_release, capture_output=True).returncode:
        print("Not measured: this needs a git clone with its history.")
        return
    # Ours goes first, so that the release is the one to gain from a mirror that has been warmed.
    taken, silence = first_run("HEAD")
    released, released_silence = first_run(RELEASE)
    table.row("Fresh clone to first scene", taken, released / 2, "s", f"half of {released:.0f} s")
    print(f"Longest silence: {silence:.1f} s, against the release's {released_silence:.1f} s")


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
