from collections.abc import Iterator

from kubelings.checking import Goal, Pod, Snapshot, all_of, container_of, is_ready

PAGE = "http://127.0.0.1/status.txt"


def symptom(cluster: Snapshot) -> bool:
    return is_ready(cluster.pod("board").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("board")
    reply = pod.fetch(PAGE)[PAGE]
    serves = pod.goal("serves the writer's page", reply.startswith("All well at"), reply)
    yield all_of(serves.text, serves, pod.is_running())

    shared = _mounted(pod, "web") & _mounted(pod, "writer")
    empty = {volume["name"] for volume in pod.spec.get("volumes", []) if "emptyDir" in volume}
    seen = "a shared volume is of another type" if shared else "its containers share no volume"
    is_met = bool(shared) and shared <= empty
    yield pod.goal(
        "shares a volume that ends with the pod", is_met, "an emptyDir" if is_met else seen
    )

    mounts = container_of(pod.obj, "web").get("volumeMounts", [])
    writable = [each for each in mounts if each["name"] in shared and not each.get("readOnly")]
    seen = f"web can write to {writable[0]['mountPath']}" if writable else "mounted readOnly"
    claim = "lets web read the shared folder but not write to it"
    yield pod.goal(claim, bool(shared) and not writable, seen if shared else "nothing is shared")
    yield pod.keeps_commands("web", "writer")


def _mounted(pod: Pod, container: str) -> set[str]:
    """Leaves out the API token, which every container is given."""
    names = (each["name"] for each in container_of(pod.obj, container).get("volumeMounts", []))
    return {name for name in names if not name.startswith("kube-api-access-")}
