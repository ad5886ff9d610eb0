from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, images_of, listed

IMAGE = "nginx:1.29-alpine"


def symptom(cluster: Snapshot) -> bool:
    return not cluster.all("Pod")


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.pod("shop")
    containers = shop.spec["containers"]
    yield shop.is_running()
    images = images_of(shop.obj)
    yield shop.goal(f"uses {IMAGE}", images == [IMAGE], f"it uses {listed(images)}")
    env = {each["name"]: each.get("value", "") for c in containers for each in c.get("env", [])}
    seen = f"WORKERS is {env.get('WORKERS') or 'not set'}"
    yield shop.goal("has WORKERS set to 4", env.get("WORKERS") == "4", seen)
    ports = [str(each["containerPort"]) for c in containers for each in c.get("ports", [])]
    yield shop.goal(
        "declares port 80", "80" in ports, f"it declares {listed(ports, empty='no port')}"
    )
