from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Scene, Snapshot, images_of, listed, state_of, variables_of

IMAGE = "nginx:1.29-alpine"
REPLICAS = 2
GOOD = {"RELEASE": "1.1", "CURRENCY": "EUR"}
FREE = GOOD | {"RELEASE": "1.2", "DISCOUNT": "100"}


def shop_at(variables: dict[str, str], replicas: int, image: str = IMAGE) -> Obj:
    env = [{"name": name, "value": value} for name, value in variables.items()]
    cause = {"kubernetes.io/change-cause": f"release {variables['RELEASE']}"}
    pod = {
        "terminationGracePeriodSeconds": 1,
        "containers": [{"name": "web", "image": image, "env": env}],
    }
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "shop", "annotations": cause},
        "spec": {
            "replicas": replicas,
            "selector": {"matchLabels": {"app": "shop"}},
            "template": {"metadata": {"labels": {"app": "shop"}}, "spec": pod},
        },
    }


def release_four_times(scene: Scene) -> None:
    # The first two need only be in the history, so they start no pods.
    scene.release(shop_at({"RELEASE": "1.0"}, 0), 1)
    scene.release(shop_at(GOOD, 0), 2)
    scene.release(shop_at(FREE, 0), 3)
    scene.apply(shop_at(FREE, REPLICAS))
    scene.wait(lambda cluster: cluster.deployment("shop").has_ready(REPLICAS), "release 1.2")
    fix = FREE | {"RELEASE": "1.3", "DISCOUNT": "10"}
    scene.release(shop_at(fix, REPLICAS, "registry.invalid/shop:1.3"), 4)


def symptom(cluster: Snapshot) -> bool:
    return any("ImagePull" in state_of(pod) for pod in cluster.deployment("shop").pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    is_free = any("DISCOUNT" in variables_of(obj, "web") for obj in (shop.obj, *shop.pods))
    seen = "DISCOUNT is set in its template or a pod" if is_free else "DISCOUNT is not set"
    yield shop.goal("has no DISCOUNT", not is_free, seen)
    variables, images = variables_of(shop.obj, "web"), images_of(shop.obj)
    seen = listed([*images, *(f"{name}={value}" for name, value in variables.items())])
    yield shop.goal("is at the last good release", (variables, images) == (GOOD, [IMAGE]), seen)
    yield shop.has_ready(REPLICAS)
    yield shop.is_original()
