from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, dig, name_of

PODS = ("orders", "mail", "payments", "search")
DEBUG = {"name": "LOG_LEVEL", "value": "debug"}


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.pod(name).is_running() for name in PODS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    orders, answers = cluster.pod("orders"), cluster.answers
    images = {each["name"]: each["image"] for each in orders.spec["containers"]}
    noisy = [
        name_of(pod)
        for pod in cluster.all("Pod")
        if any(DEBUG in each.get("env", []) for each in pod["spec"]["containers"])
    ]
    yield answers.expect("host", "the address of its node", dig(orders.obj, "status", "hostIP"))
    # The pod's status gives the image's name in full.
    image = images.get("helper")
    yield answers.expect("image", "what helper runs", image, f"docker.io/library/{image}")
    yield answers.expect("debug", "the pods that log at that level", noisy)
    yield all_of(
        "The pods are all still there",
        *(cluster.pod(name).is_original() for name in PODS),
        when_met="none has been deleted",
    )
