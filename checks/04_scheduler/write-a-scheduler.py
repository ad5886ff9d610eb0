"""The learner's program is judged on a fresh, random set of pods each time it is saved."""

import random
import secrets
from collections.abc import Callable, Iterator
from itertools import permutations

from kubelings.checking import NAMESPACE, WORKERS, Goal, Obj, Snapshot, listed, name_of, uid_of
from kubelings.checking.pod_facts import node_of
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.kube.objects import is_finished
from kubelings.placement.resources import allocatable, pod_requests

PROGRAM = "scheduler.py"
SECONDS = 30
MAX_DRAWS = 5000

Millicores = dict[str, int]  # By the name of a node or of a pod.
Placed = dict[str, str]  # From pod to node.


def deal(stage: SceneBuilder) -> tuple[Millicores, list[Obj]]:
    """Load two workers and add waiting pods. Returns the room that is left, and those pods."""
    stage.api.delete_all("Pod", NAMESPACE)
    room = _room(stage)
    for _ in range(MAX_DRAWS):
        loads = {node: random.randrange(810, 1300, 20) for node in random.sample(WORKERS, 2)}
        free = {node: room[node] - loads.get(node, 0) for node in WORKERS}
        # Three that fit in any order, and one that fits nowhere.
        amounts = [*random.sample(range(150, 460, 20), 3), random.randrange(1600, 2000, 50)]
        names = [f"job-{secrets.token_hex(3)}" for _ in amounts]
        sizes = dict(sorted(zip(names, amounts, strict=True)))
        if _defeats_luck(free, sizes):
            break
    for node, load in loads.items():
        stage.apply(_pod(f"resident-{secrets.token_hex(3)}", load, {"nodeName": node}))
    pods = [_pod(name, size, {"schedulerName": "packer"}) for name, size in sizes.items()]
    return free, [stage.apply(pod) for pod in pods]


def on_save(stage: SceneBuilder) -> None:
    free, waiting = deal(stage)
    ran = stage.run_program(PROGRAM, seconds=SECONDS)
    after = {uid_of(pod): node_of(pod) for pod in stage.api.items("Pod", NAMESPACE)}
    stage.notes["run"] = {
        "error": "" if ran.succeeded else ran.output.rpartition("\n")[2] or "it failed",
        "free": free,
        "sizes": {name_of(pod): pod_requests(pod)["cpu"] for pod in waiting},
        # Empty for a pod that still waits. One that was deleted or replaced is left out.
        "nodes": {name_of(pod): after[uid_of(pod)] for pod in waiting if uid_of(pod) in after},
    }


def symptom(cluster: Snapshot) -> bool:
    return any(not node_of(pod) for pod in cluster.all("Pod"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    run = cluster.notes.get("run")
    faults: dict[str, Callable[[Obj], str]] = {
        "exits without an error": lambda run: str(run["error"]),
        "binds every pod that fits somewhere": _left_behind,
        "leaves a pod that fits nowhere waiting": _forced,
        "gives no node more than it has free": _overfilled,
        "picks the fullest worker that has room": _loose,
    }
    for claim, find in faults.items():
        fault = find(run) if run else "not run yet: save a change to it"
        yield Goal(f"{PROGRAM} {claim}", not fault, fault or "it did")
    yield cluster.nodes_keep("taints", "cordons")


def _left_behind(run: Obj) -> str:
    most = max(run["free"].values())
    left = [pod for pod, size in run["sizes"].items() if size <= most and not run["nodes"].get(pod)]
    return f"it did not bind {listed(left)}" if left else ""


def _forced(run: Obj) -> str:
    for pod, size in run["sizes"].items():
        if size > max(run["free"].values()) and (node := run["nodes"].get(pod)) != "":
            return f"{pod} needs {size}m, and was {f'bound to {node}' if node else 'deleted'}"
    return ""


def _overfilled(run: Obj) -> str:
    for node in sorted(set(run["nodes"].values()) - {""}):
        if node not in run["free"]:
            return f"{node} is not a worker"
        given = sum(run["sizes"][pod] for pod, its in run["nodes"].items() if its == node)
        if given > run["free"][node]:
            return f"{node} had {run['free'][node]}m free, and was given {given}m"
    return ""


def _loose(run: Obj) -> str:
    placed = {pod: node for pod, node in run["nodes"].items() if node}
    return _misplaced(run["free"], run["sizes"], placed) if placed else "it bound nothing"


def _misplaced(free: Millicores, sizes: Millicores, placed: Placed) -> str:
    """Empty if there is an order, any order, in which each pod took the tightest fit."""

    def first_fault(order: tuple[str, ...]) -> str:
        left = dict(free)
        for pod in order:
            roomy = [node for node in left if left[node] >= sizes[pod]]
            best, node = min(roomy, key=left.__getitem__, default=""), placed[pod]
            if node not in roomy or left[node] != left[best]:
                better = f"{best} had {left[best]}m free" if best else "no worker had room"
                return f"{pod} ({sizes[pod]}m) went to {node}, but {better}"
            left[node] -= sizes[pod]
        return ""

    faults = [first_fault(order) for order in permutations(sorted(placed))]
    return faults[0] if all(faults) else ""


def _defeats_luck(free: Millicores, sizes: Millicores) -> bool:
    """The first, last or emptiest node with room must go wrong, as must missing an exact fit."""
    rules: list[tuple[int, Callable[[Millicores], str]]] = [
        (0, min),
        (0, max),
        (0, lambda roomy: max(roomy, key=roomy.__getitem__)),
        (1, lambda roomy: min(roomy, key=roomy.__getitem__)),
    ]
    for margin, rule in rules:
        left, placed = dict(free), {}
        for pod, size in sizes.items():
            if roomy := {node: room for node, room in left.items() if room >= size + margin}:
                placed[pod] = rule(roomy)
                left[placed[pod]] -= size
        if not _misplaced(free, sizes, placed):
            return False
    return True


def _room(stage: SceneBuilder) -> Millicores:
    """Read from the API server, since the watch may still show the last set of pods."""
    room = dict.fromkeys(WORKERS, 0)
    for node in stage.api.items("Node"):
        if name_of(node) in room:
            room[name_of(node)] = allocatable(node).get("cpu", 0)
    for pod in stage.api.items("Pod"):
        if node_of(pod) in room and not is_finished(pod):
            room[node_of(pod)] -= pod_requests(pod).get("cpu", 0)
    return room


def _pod(name: str, millicores: int, placement: Obj) -> Obj:
    resources = {"requests": {"cpu": f"{millicores}m"}}
    container = {"name": "job", "image": "nginx:1.29-alpine", "resources": resources}
    spec = placement | {"terminationGracePeriodSeconds": 1, "containers": [container]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}
