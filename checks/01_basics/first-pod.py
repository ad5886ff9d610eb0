from collections.abc import Iterator

from kubelings.checking import Action, Goal, Snapshot, all_of, guard, listed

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
    text = "Pod hello is still running"
    is_kept = cluster.never(text, lambda action: _deletes_hello(action, cluster.namespace))
    yield guard(all_of(text, cluster.pod("hello").is_running(), is_kept))


def _deletes_hello(action: Action, namespace: str) -> bool:
    """Saving the lesson's manifest unchanged makes hello again, which is no shortcut."""
    is_hello = (action.resource, action.namespace, action.name) == ("pods", namespace, "hello")
    return is_hello and action.is_deletion and not action.is_save
