from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, images_of, labels_of, listed, name_of

IMAGE = "nginx:1.29-alpine"
REPLICAS = 3


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.pod(name).is_running() for name in ("shop-a", "shop-b"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    wanted = dig(shop.obj, "spec", "replicas")
    yield shop.goal(f"wants exactly {REPLICAS} pods", wanted == REPLICAS, f"it wants {wanted}")
    images = images_of(shop.obj)
    yield shop.goal(f"runs one container, of {IMAGE}", images == [IMAGE], listed(images))
    labels = labels_of(shop.template)
    seen = listed(f"{key}={value}" for key, value in labels.items())
    yield shop.goal("labels its pods app=shop", labels.get("app") == "shop", seen)
    yield shop.has_ready(REPLICAS)
    others = [name_of(pod) for pod in cluster.all("Pod") if pod not in shop.pods]
    yield Goal("There are no other pods", not others, f"found {listed(others)}" if others else "")
