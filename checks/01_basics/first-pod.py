from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard, listed

IMAGE = "nginx:1.29-alpine"


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.pod("hello").is_running()) and not cluster.pod("web").obj


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.pod("web")
    containers = web.spec["containers"]
    yield web.is_running()
    images = [each["image"] for each in containers]
    short = [image.removeprefix("docker.io/").removeprefix("library/") for image in images]
    yield web.goal(f"has one container, of {IMAGE}", short == [IMAGE], f"it has {listed(images)}")
    env = {each["name"]: each.get("value", "") for c in containers for each in c.get("env", [])}
    seen = f"it sets {listed((f'{name}={value}' for name, value in env.items()), empty='nothing')}"
    yield web.goal("has GREETING set to ahoy", env.get("GREETING") == "ahoy", seen)
    yield guard(cluster.pod("hello").is_running().named("Pod hello is still running"))
