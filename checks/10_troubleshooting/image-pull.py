from collections.abc import Iterator

from kubelings.checking import (
    Controller,
    Goal,
    Snapshot,
    container_of,
    container_status_of,
    dig,
    guard,
    listed,
    short_image,
)

NGINX, BUSYBOX = "nginx:1.29-alpine", "busybox:1.37"
MEANT = {"front": {"web": NGINX}, "reports": {"migrate": BUSYBOX, "web": NGINX}}


def symptom(cluster: Snapshot) -> bool:
    return all(
        any(
            "ImagePull"
            in dig(container_status_of(pod, container), "state", "waiting", "reason", default="")
            for pod in cluster.deployment(name).pods
        )
        for name, container in (("front", "web"), ("reports", "migrate"))
    )


def names_approved_images(deployment: Controller) -> Goal:
    meant = MEANT[deployment.name]
    images = [short_image(container_of(deployment.obj, name).get("image", "")) for name in meant]
    seen = f"it names {listed(filter(None, images))}"
    return deployment.goal("names the approved images", images == list(meant.values()), seen)


def check(cluster: Snapshot) -> Iterator[Goal]:
    for name in MEANT:
        yield names_approved_images(cluster.deployment(name))
        yield cluster.deployment(name).has_ready(1)
    front, reports = cluster.deployment("front"), cluster.deployment("reports")
    is_same = all(
        container_of(each.obj, name).get(field) == container_of(each.original, name).get(field)
        for each in (front, reports)
        for name in MEANT[each.name]
        for field in ("name", "command", "args")
    ) and bool(reports.spec.get("initContainers"))
    seen = "unchanged" if is_same else "a container has been changed or removed"
    yield guard(Goal("The containers are all there, with their commands", is_same, seen))
