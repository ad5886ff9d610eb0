"""How `kubelings why` scales, beside the floor: kubectl fetching the same nodes and pods.

Run `python benchmarks/why.py`. It fills a real API server of its own, which takes a few minutes.
The exit code is 1 if a target is missed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.placement.bare_plane import bare_plane
from tests.placement.builders import near, node, pod

PODS_PER_NODE = 10
MOST_TIMES_KUBECTL = 2
MOST_GROWTH = 10  # For ten times the objects.


def a_node(number):
    labels = {"zone": f"zone-{number % 5}", "pool": f"pool-{number % 7}"}
    taints = ["dedicated=batch:NoSchedule"] * (number % 10 == 0)
    return node(f"node-{number:04}", *taints, labels=labels, cpu="4", memory="16Gi")


def a_pod(number):
    app = f"app-{number % 50}"
    resident = pod(
        f"pod-{number}",
        labels={"app": app},
        requests={"cpu": f"{200 + number % 150}m", "memory": "256Mi"},
        nodeName=f"node-{number // PODS_PER_NODE:04}",
        affinity=near("podAntiAffinity", app) if number % 5 == 0 else {},
    )
    resident["spec"]["containers"][0]["env"] = [{"name": f"V{n}", "value": app} for n in range(5)]
    return resident


def the_stuck_pod():
    """It fits nowhere, and makes the filters that count across the cluster do their work."""
    spread = {
        "topologyKey": "zone",
        "maxSkew": 1,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "app-5"}},
    }
    return pod(
        "stuck",
        labels={"app": "app-5"},
        requests={"cpu": "3"},
        topologySpreadConstraints=[spread],
        affinity=near("podAffinity", "app-1", "zone") | near("podAntiAffinity", "app-5"),
    )


def grow(api, start, stop):
    print(f"Creating nodes {start} to {stop} and their pods", file=sys.stderr)
    pods = range(start * PODS_PER_NODE, stop * PODS_PER_NODE)
    with ThreadPoolExecutor(4) as pool:
        for _ in pool.map(api.create, [*map(a_node, range(start, stop)), *map(a_pod, pods)]):
            pass


def seconds(command, runs):
    def once():
        began = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1000, help="the larger of the two sizes")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of these")
    options = parser.parse_args()

    ours, floors = [], []
    with tempfile.TemporaryDirectory() as folder, bare_plane(Path(folder)) as plane:
        kubeconfig = f"--kubeconfig={plane.write_kubeconfig(Path(folder) / 'config')}"
        why = [Path(sys.executable).with_name("kubelings"), "why", "stuck", kubeconfig]
        kubectl = [plane.kubectl, kubeconfig, f"--cache-dir={folder}/cache"]
        kubectl += ["get", "nodes,pods", "-A", "-o", "json"]
        sizes = (options.nodes // 10, options.nodes)
        for before, size in zip((0, sizes[0]), sizes, strict=True):
            grow(plane.api, before, size)
            plane.api.delete("Pod", "stuck", "default", grace_seconds=0)
            plane.api.create(the_stuck_pod())
            answer = json.loads(subprocess.check_output([*why, "--json"]))
            assert [each["fits"] for each in answer["nodes"]] == [False] * size
            ours.append(seconds(why, options.runs))
            floors.append(seconds(kubectl, options.runs))
            print(
                f"{size:>5} nodes, {size * PODS_PER_NODE:>6} pods: why {ours[-1]:.2f} s, "
                f"kubectl get nodes,pods -A -o json {floors[-1]:.2f} s"
            )

    ratio, growth = ours[1] / floors[1], ours[1] / ours[0]
    print(f"At the larger size: {ratio:.2f} times kubectl (target: at most {MOST_TIMES_KUBECTL})")
    print(
        f"Ten times the objects: {growth:.1f} times as long, kubectl {floors[1] / floors[0]:.1f} "
        f"(target: at most {MOST_GROWTH})"
    )
    return int(ratio > MOST_TIMES_KUBECTL or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
