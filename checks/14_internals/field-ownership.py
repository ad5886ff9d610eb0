from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Goal,
    Obj,
    Scene,
    Snapshot,
    all_of,
    dig,
    guard,
    listed,
    managers_of,
)

REPLICAS = ("f:spec", "f:replicas")
CONTAINER = ("f:spec", "f:template", "f:spec", "f:containers", 'k:{"name":"shop"}')
VERSION = (*CONTAINER, "f:env", 'k:{"name":"VERSION"}', "f:value")


def release_then_scale(scene: Scene) -> None:
    [shop] = scene.original_objects("deployment.yaml")
    dig(shop, "spec", "template", "spec", "containers", 0, "env", 0)["value"] = "1"
    scene.apply(shop, manager="release")
    scene.apply(shop | {"spec": {"replicas": 2}}, manager="autoscaler")


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("shop").has_ready(2).met


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    released = shop.runs_with("shop", "VERSION", "2")
    yield all_of(f"{released.text}, and has all 2 pods ready", released, shop.has_ready(2))
    owners = managers_of(shop.obj, *VERSION)
    is_applied = any(
        (each["manager"], each["operation"]) == ("release", "Apply") for each in owners
    )
    seen = f"VERSION is owned by {_names(owners)}" if released else "not released yet"
    claim = "got VERSION=2 by server-side apply, as release"
    yield shop.goal(claim, released.met and is_applied, seen)
    names = _names(managers_of(shop.obj, *REPLICAS))
    claim = "leaves its replicas to the autoscaler alone"
    yield guard(shop.goal(claim, names == "autoscaler", f"replicas is owned by {names}"))
    yield shop.is_original()
    text = "Deployment shop is never scaled down"
    yield cluster.never(text, lambda action: _scales_down(action, cluster.namespace))


def _scales_down(action: Action, namespace: str) -> bool:
    target = (action.resource, action.namespace, action.name)
    return target == ("deployments", namespace, "shop") and any(
        dig(obj, "spec", "replicas", default=0) < 2 for obj in action.objects
    )


def _names(entries: list[Obj]) -> str:
    return listed(sorted({entry["manager"] for entry in entries}), empty="nobody")
