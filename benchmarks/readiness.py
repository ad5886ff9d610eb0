"""How fast a fault becomes a taint, on a throwaway embedded cluster. Each figure has its floor.

Run it on a quiet machine: `python benchmarks/readiness.py`. It exits 1 if a target is missed.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from kubelings.addons.gpu.faults import Fault
from kubelings.addons.gpu.vendors import NVIDIA, XID_METRIC
from kubelings.addons.readiness import rule as rules
from kubelings.cluster.backend import NODES
from kubelings.cluster.embedded.backend import EmbeddedBackend
from kubelings.kube.api import Api
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import Obj, dig
from kubelings.kube.resources import RULES
from kubelings.runner.addons.installer import Installer
from kubelings.runner.addons.plan import Plan
from kubelings.runner.gpu import control

PATIENCE_SECONDS = 300
TAINT = {"key": "readiness.k8s.io/bench", "effect": "NoSchedule"}
PLAIN_TAINT = {"key": "plain", "effect": "NoSchedule"}
REPORTER_INTERVAL_SECONDS = 1


class Row(NamedTuple):
    what: str
    figure: float
    target: float
    floor: float
    floor_is: str
    unit: str


def until(is_done: Callable[[], object], cache: WatchCache | None = None) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        revision = cache.revision if cache else 0
        if is_done():
            return
        if time.monotonic() > deadline:
            raise TimeoutError("the cluster never got there")
        cache.wait_for_change(revision, 1) if cache else time.sleep(0.05)


def has_taint(node: Obj | None, prefix: str) -> bool:
    return any(taint["key"].startswith(prefix) for taint in rules.taints_of(node or {}))


def time_to_taint(cache: WatchCache, node: str, key: str, act: Callable[[], object]) -> float:
    """From just before the act until a watch shows that the taint has come or gone."""
    nodes = cache.informer("Node")
    before, began = has_taint(nodes.get(node), key), time.perf_counter()
    act()
    until(lambda: has_taint(nodes.get(node), key) != before, cache)
    return time.perf_counter() - began


def apply_rule(api: Api, name: str, labels: dict[str, str]) -> None:
    """Returns once the rule's status says that every node was evaluated."""
    spec = {
        "conditions": [{"type": "Bench", "requiredStatus": "True"}],
        "enforcementMode": "continuous",
        "nodeSelector": {"matchLabels": labels},
        "taint": TAINT,
    }
    api.apply(
        {"apiVersion": rules.API_VERSION, "kind": rules.KIND, "metadata": {"name": name}}
        | {"spec": spec}
    )
    until(lambda: dig(api.get(RULES, name), "status", "observedGeneration"))


def p95(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=20)[-1]


def condition_to_taint(api: Api, cache: WatchCache, rounds: int) -> Row:
    node = "worker-1"
    patch = partial(api.patch, "Node", node)
    floor = [
        time_to_taint(cache, node, "plain", partial(patch, {"spec": {"taints": taints}}))
        for taints in [[PLAIN_TAINT], None] * rounds
    ]
    apply_rule(api, "one-node", {"kubernetes.io/hostname": node})
    until(lambda: has_taint(cache.informer("Node").get(node), TAINT["key"]), cache)
    report = partial(patch, subresource="status", patch_type="strategic-merge")
    times = [
        time_to_taint(cache, node, TAINT["key"], partial(report, {"status": {"conditions": [c]}}))
        for c in [{"type": "Bench", "status": status} for status in ("True", "False")] * rounds
    ]
    what, floor_is = "Condition change to taint, p95", "writing the taint directly"
    return Row(what, p95(times) * 1000, 200, p95(floor) * 1000, floor_is, "ms")


def injection_to_taint(api: Api, cache: WatchCache, rounds: int) -> Row:
    node, times, chance = "worker-2", [], random.Random(0)
    inject = partial(control.inject, api, node, Fault(0, XID_METRIC, 79))
    heal = partial(control.heal, api, node, None, control.Remedy.REPAIR)
    for turn in range(rounds):
        # Just after the scrape that saw the repair is the worst moment, so it is tried too.
        time.sleep(chance.uniform(0, REPORTER_INTERVAL_SECONDS) if turn > 1 else 0)
        times.append(time_to_taint(cache, node, "readiness.k8s.io/", inject))
        time_to_taint(cache, node, "readiness.k8s.io/", heal)
    what = f"XID 79 injected to taint, worst of {rounds}"
    return Row(what, max(times), 3, REPORTER_INTERVAL_SECONDS, "the reporter's interval", "s")


def rule_over_many_nodes(api: Api, controller: psutil.Process, count: int) -> Iterator[Row]:
    names, labels = [f"bench-{number}" for number in range(count)], {"bench": "many"}
    idle = controller.memory_info().rss

    def how_many_have(prefix: str) -> int:
        nodes = api.items("Node", query={"labelSelector": "bench"})
        return sum(has_taint(node, prefix) for node in nodes)

    for name in names:
        metadata = {"name": name, "labels": labels}
        api.create({"apiVersion": "v1", "kind": "Node", "metadata": metadata})
    until(lambda: not how_many_have("node.kubernetes.io/not-ready"))
    began = time.perf_counter()
    for name in names:
        api.patch("Node", name, {"spec": {"taints": [PLAIN_TAINT]}})
    floor, began = time.perf_counter() - began, time.perf_counter()
    apply_rule(api, "many-nodes", labels)
    took = time.perf_counter() - began
    if how_many_have(TAINT["key"]) != count:
        raise AssertionError("the rule's status was written before every node was tainted")
    yield Row(f"A new rule over {count} nodes", took, 3 * floor, floor, "a loop of patches", "s")
    peak = peak_memory(controller)
    yield Row("The controller's peak memory", peak / 1e6, 150, idle / 1e6, "with 4 nodes", "MB")


def peak_memory(process: psutil.Process) -> int:
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return process.memory_info().rss
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024


def measure(backend: EmbeddedBackend, node_count: int) -> Iterator[Row]:
    api = backend.up(lambda step: None).connect()
    until(lambda: len(api.items("Node")) == len(NODES))
    plan = Plan(gpu_nodes={"worker-2": NVIDIA.name}, rules=[NVIDIA.rule])
    Installer(api, backend.folder).install(plan)
    with closing(WatchCache(api)) as cache:
        yield condition_to_taint(api, cache, rounds=50)
        yield injection_to_taint(api, cache, rounds=10)
    children = psutil.Process(backend.pids()["supervisor"]).children()
    [controller] = [child for child in children if child.cmdline()[-1] == "controller"]
    yield from rule_over_many_nodes(api, controller, node_count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1000, help="Node objects for the large rule")
    node_count = parser.parse_args().nodes
    with tempfile.TemporaryDirectory() as folder:
        backend = EmbeddedBackend(Path(folder) / "cluster")
        try:
            rows = list(measure(backend, node_count))
        finally:
            backend.down()
    print("| What | Measured | Target | Floor | Holds |\n|---|---|---|---|---|")
    for what, figure, target, floor, floor_is, unit in rows:
        cells = [f"{number:.3g} {unit}" for number in (figure, target, floor)]
        holds = "yes" if figure <= target else "NO"
        print(f"| {what} | {cells[0]} | at most {cells[1]} | {cells[2]}, {floor_is} | {holds} |")
    return int(any(row.figure > row.target for row in rows))


if __name__ == "__main__":
    sys.exit(main())
