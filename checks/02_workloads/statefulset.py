from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Snapshot,
    dig,
    guard,
    images_of,
    is_ready,
    listed,
    name_of,
    state_of,
)

IMAGE = "nginx:1.29-alpine"
MEMBERS = ["db-0", "db-1", "db-2"]


def symptom(cluster: Snapshot) -> bool:
    return "ImagePull" in state_of(cluster.pod("db-0").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    db = cluster.statefulset("db")
    images = images_of(db.obj)
    yield db.goal(f"has {IMAGE} in its template", images == [IMAGE], listed(images))
    ready = sorted(name_of(pod) for pod in db.pods if is_ready(pod))
    yield db.goal(f"has the members {listed(MEMBERS)}", ready == MEMBERS, f"ready: {listed(ready)}")
    yield db.has_ready(len(MEMBERS))
    policy = dig(db.obj, "spec", "podManagementPolicy")
    seen = f"podManagementPolicy is {policy}"
    yield guard(db.goal("starts its pods in order", policy == "OrderedReady", seen))
    yield db.is_original()
