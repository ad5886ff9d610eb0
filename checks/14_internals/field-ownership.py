from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Scene, Snapshot, dig, guard, listed, managers_of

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
    yield released
    owners = managers_of(shop.obj, *VERSION)
    is_applied = any(
        (each["manager"], each["operation"]) == ("release", "Apply") for each in owners
    )
    seen = f"VERSION is owned by {_names(owners)}" if released else "not released yet"
    yield shop.goal("got that by server-side apply, as release", released.met and is_applied, seen)
    yield shop.has_ready(2)
    names = _names(managers_of(shop.obj, *REPLICAS))
    claim = "leaves its replicas to the autoscaler alone"
    yield guard(shop.goal(claim, names == "autoscaler", f"they are owned by {names}"))
    yield shop.is_original()


def _names(entries: list[Obj]) -> str:
    return listed(sorted({entry["manager"] for entry in entries}), empty="nobody")
