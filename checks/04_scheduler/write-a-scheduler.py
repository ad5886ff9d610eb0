"""The learner's program is judged on a fresh, random set of pods each time it is saved."""

import random
import secrets
from collections.abc import Callable, Iterator
from itertools import permutations

from kubelings.checking import (
    ALL_NAMESPACES,
    WORKERS,
    Goal,
    Obj,
    Program,
    Scene,
    Snapshot,
    allocatable,
    is_finished,
    listed,
    name_of,
    node_of,
    pod_requests,
    uid_of,
)

CLAIMS = (
    "exits without an error",
    "binds every pod that fits somewhere",
    "leaves a pod that fits nowhere waiting",
    "gives no node more than it has free",
    "picks the fullest worker that fits the pod",
)
MAX_DRAWS = 5000

Millicores = dict[str, int]  # By the name of a node or of a pod.
Placed = dict[str, str]  # From pod to node.


def prepare_pods(scene: Scene) -> tuple[Millicores, list[Obj]]:
    """Load two workers and add waiting pods. Returns the CPU that is free, and those pods."""
    scene.delete_all("Pod")
    unrequested = _free_cpu(scene)
    for _ in range(MAX_DRAWS):
        loads = {node: random.randrange(810, 1300, 20) for node in random.sample(WORKERS, 2)}
        free = {node: unrequested[node] - loads.get(node, 0) for node in WORKERS}
        # Three that fit in any order, and one that fits nowhere.
        amounts = [*random.sample(range(150, 460, 20), 3), random.randrange(1600, 2000, 50)]
        names = [f"job-{secrets.token_hex(3)}" for _ in amounts]
        sizes = dict(sorted(zip(names, amounts, strict=True)))
        if _defeats_luck(free, sizes):
            break
    for node, load in loads.items():
        scene.apply(_pod(f"resident-{secrets.token_hex(3)}", load, {"nodeName": node}))
    pods = [_pod(name, size, {"schedulerName": "packer"}) for name, size in sizes.items()]
    return free, [scene.apply(pod) for pod in pods]


def trial(scene: Scene, run: Callable[[], str]) -> dict[str, str]:
    scene.notes.pop("run", None)
    free, waiting = prepare_pods(scene)
    failure = run()
    after = {uid_of(pod): node_of(pod) for pod in scene.items("Pod")}
    outcome = {
        "error": failure,
        "free": free,
        "sizes": {name_of(pod): pod_requests(pod)["cpu"] for pod in waiting},
        # Empty for a pod that still waits. One that was deleted or replaced is left out.
        "nodes": {name_of(pod): after[uid_of(pod)] for pod in waiting if uid_of(pod) in after},
    }
    return _faults_of(outcome)


PROGRAM = Program("scheduler.py", CLAIMS, trial)
on_save = PROGRAM.on_save


def symptom(cluster: Snapshot) -> bool:
    return any(not node_of(pod) for pod in cluster.all("Pod"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    if outcome := cluster.notes.get("run"):  # As a scene stored by release 0.1 has it.
        cluster.notes.setdefault("faults", _faults_of(outcome))
    yield from PROGRAM.goals(cluster)
    yield cluster.nodes_keep("taints", "cordons")


def _faults_of(run: Obj) -> dict[str, str]:
    faults = (run["error"], _left_behind(run), _forced(run), _overfilled(run), _loose(run))
    return dict(zip(CLAIMS, faults, strict=True))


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
            feasible = [node for node in left if left[node] >= sizes[pod]]
            best, node = min(feasible, key=left.__getitem__, default=""), placed[pod]
            if node not in feasible or left[node] != left[best]:
                better = f"{best} had {left[best]}m free" if best else "it fitted on no worker"
                return f"{pod} ({sizes[pod]}m) went to {node}, but {better}"
            left[node] -= sizes[pod]
        return ""

    faults = [first_fault(order) for order in permutations(sorted(placed))]
    return faults[0] if all(faults) else ""


def _defeats_luck(free: Millicores, sizes: Millicores) -> bool:
    """The first, last or emptiest feasible node must go wrong, as must missing an exact fit."""
    rules: list[tuple[int, Callable[[Millicores], str]]] = [
        (0, min),
        (0, max),
        (0, lambda feasible: max(feasible, key=feasible.__getitem__)),
        (1, lambda feasible: min(feasible, key=feasible.__getitem__)),
    ]
    for margin, rule in rules:
        left, placed = dict(free), {}
        for pod, size in sizes.items():
            if feasible := {node: cpu for node, cpu in left.items() if cpu >= size + margin}:
                placed[pod] = rule(feasible)
                left[placed[pod]] -= size
        if not _misplaced(free, sizes, placed):
            return False
    return True


def _free_cpu(scene: Scene) -> Millicores:
    """Read from the API server, since the watch may still show the last set of pods."""
    unrequested = dict.fromkeys(WORKERS, 0)
    for node in scene.items("Node"):
        if name_of(node) in unrequested:
            unrequested[name_of(node)] = allocatable(node).get("cpu", 0)
    for pod in scene.items("Pod", ALL_NAMESPACES):
        if node_of(pod) in unrequested and not is_finished(pod):
            unrequested[node_of(pod)] -= pod_requests(pod).get("cpu", 0)
    return unrequested


def _pod(name: str, millicores: int, placement: Obj) -> Obj:
    resources = {"requests": {"cpu": f"{millicores}m"}}
    container = {"name": "job", "image": "nginx:1.29-alpine", "resources": resources}
    spec = placement | {"terminationGracePeriodSeconds": 1, "containers": [container]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}
