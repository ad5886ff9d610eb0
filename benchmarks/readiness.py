"""How fast a fault becomes a taint, on a throwaway embedded cluster."""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil

from benchmarks import table
from kubelings.addons.addon import InstallTarget
from kubelings.addons.gpu.faults import Fault
from kubelings.addons.gpu.host import control
from kubelings.addons.gpu.host.install import GpuOptions
from kubelings.addons.gpu.vendors import XID_METRIC
from kubelings.addons.readiness import rule as rules
from kubelings.addons.registry import AddonRegistry
from kubelings.cluster.backend import NODES
from kubelings.cluster.embedded.backend import EmbeddedBackend
from kubelings.kube.api import Api
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import Obj, dig
from kubelings.kube.resources import RULES

PATIENCE_SECONDS = 300
TAINT = {"key": "readiness.k8s.io/bench", "effect": "NoSchedule"}
PLAIN_TAINT = {"key": "plain", "effect": "NoSchedule"}
REPORTER_INTERVAL_SECONDS = 1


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


def condition_to_taint(api: Api, cache: WatchCache, rounds: int) -> None:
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
    direct, taken = (1000 * table.percentile(each, 95) for each in (floor, times))
    basis = f"writing the taint directly takes {direct:.0f} ms"
    table.row("Condition change to taint, p95", taken, 200, "ms", basis)


def injection_to_taint(api: Api, cache: WatchCache, rounds: int) -> None:
    node, times, chance = "worker-2", [], random.Random(0)
    inject = partial(control.inject, api, node, Fault(0, XID_METRIC, 79))
    heal = partial(control.heal, api, node, None)
    for turn in range(rounds):
        # Just after the scrape that saw the repair is the worst moment, so it is tried too.
        time.sleep(chance.uniform(0, REPORTER_INTERVAL_SECONDS) if turn > 1 else 0)
        times.append(time_to_taint(cache, node, "readiness.k8s.io/", inject))
        time_to_taint(cache, node, "readiness.k8s.io/", heal)
    basis = f"the reporter scrapes every {REPORTER_INTERVAL_SECONDS} s"
    table.row(f"XID 79 injected to taint, worst of {rounds}", max(times), 3, "s", basis)


def rule_over_many_nodes(api: Api, controller: psutil.Process, count: int) -> None:
    names, labels = [f"bench-{number}" for number in range(count)], {"bench": "many"}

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
    basis = f"3 x {floor:.1f} s for a loop of patches"
    table.row(f"A new rule over {count} nodes", took, 3 * floor, "s", basis)
    table.row("The controller's peak memory", peak_memory(controller) / 1e6, 150, "MB")


def peak_memory(process: psutil.Process) -> int:
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return process.memory_info().rss
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024


def measure(backend: EmbeddedBackend, node_count: int) -> None:
    api = backend.up(lambda step: None).connect()
    until(lambda: len(api.items("Node")) == len(NODES))
    target = InstallTarget(api, backend, backend.folder)
    AddonRegistry().install(target, GpuOptions("gpu", nvidia="worker-2"), lambda step: None)
    with closing(WatchCache(api)) as cache:
        condition_to_taint(api, cache, rounds=50)
        injection_to_taint(api, cache, rounds=10)
    children = psutil.Process(backend.pids()["supervisor"]).children()
    [controller] = [child for child in children if child.cmdline()[-1] == "controller"]
    rule_over_many_nodes(api, controller, node_count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1000, help="Node objects for the large rule")
    node_count = parser.parse_args().nodes
    with tempfile.TemporaryDirectory() as folder:
        backend = EmbeddedBackend(Path(folder) / "cluster")
        try:
            measure(backend, node_count)
        finally:
            backend.down()


if __name__ == "__main__":
    main()
    sys.exit(bool(table.missed))
