"""Goals about which version of its template a workload runs, and how it got there."""

import math

from kubelings.checking.goals import Goal
from kubelings.checking.running import container_of, pod_spec_of
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Controller, Workload
from kubelings.kube.objects import Obj, dig

_POD_COUNT_CHANGES = {"SuccessfulCreate": 1, "SuccessfulDelete": -1}


def short_image(image: str) -> str:
    """Without the parts that a bare name implies."""
    return image.removeprefix("docker.io/").removeprefix("library/")


def images_of(obj: Obj) -> list[str]:
    return [short_image(each["image"]) for each in pod_spec_of(obj).get("containers", [])]


def variables_of(obj: Obj, container: str) -> dict[str, str]:
    return {
        each["name"]: each.get("value", "") for each in container_of(obj, container).get("env", [])
    }


def runs_with(workload: Workload, container: str, variable: str, value: str) -> Goal:
    """The template sets the variable so, and so does every pod."""
    found = {
        variables_of(obj, container).get(variable, "unset")
        for obj in (workload.obj, *workload.pods)
    }
    seen = f"{variable} is {' and '.join(sorted(found))}"
    return workload.goal(f"runs only {variable}={value}", found == {value}, seen)


def rolling_limits(deployment: Controller) -> tuple[int, int]:
    """How many pods a rollout may add, and how many may be unavailable, as whole pods."""
    replicas = dig(deployment.obj, "spec", "replicas", default=0)
    limits = dig(deployment.obj, "spec", "strategy", "rollingUpdate")
    if not limits:
        return 0, replicas

    def in_pods(amount: int | str) -> float:
        return amount if isinstance(amount, int) else int(amount.rstrip("%")) * replicas / 100

    surge = math.ceil(in_pods(limits["maxSurge"]))
    unavailable = math.floor(in_pods(limits["maxUnavailable"]))
    return surge, unavailable if surge or unavailable else 1


def fewest_pods_in_last_rollout(cluster: Snapshot, deployment: Controller) -> int:
    """Counts back from now through its ReplicaSets' events, to the last pod of an older one."""
    current = {dig(pod, "metadata", "ownerReferences", 0, "name") for pod in deployment.pods}
    events = [
        event
        for event in cluster.all("Event", deployment.namespace)
        if event.get("reason") in _POD_COUNT_CHANGES
        and dig(event, "involvedObject", "kind") == "ReplicaSet"
        and event["involvedObject"]["name"].rpartition("-")[0] == deployment.name
    ]
    # Their times are whole seconds, but one controller stores them all, in order.
    events.sort(key=lambda event: int(event["metadata"]["resourceVersion"]), reverse=True)
    count = fewest = len(deployment.pods)
    for event in events:
        change = _POD_COUNT_CHANGES[event["reason"]]
        if change > 0 and event["involvedObject"]["name"] not in current:
            break
        count -= change
        fewest = min(fewest, count)
    return max(fewest, 0)
