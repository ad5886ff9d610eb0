"""How `kubelings why` scales, beside the floor: kubectl fetching the same nodes and pods.

It fills a real API server of its own, which takes a few minutes.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import table
from tests.placement.bare_plane import bare_plane
from tests.placement.builders import near, node, pod

PODS_PER_NODE = 10
MAX_TIMES_KUBECTL = 2
MAX_GROWTH = 10  # For ten times the objects.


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
    run = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
    return table.median_time(run, runs)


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

    basis = f"{MAX_TIMES_KUBECTL} x {floors[1]:.1f} s for kubectl"
    table.row(f"`why`, {options.nodes} nodes", ours[1], MAX_TIMES_KUBECTL * floors[1], "s", basis)
    basis = f"kubectl takes {floors[1] / floors[0]:.1f}"
    table.row("Time for ten times the objects", ours[1] / ours[0], MAX_GROWTH, "times", basis)


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
