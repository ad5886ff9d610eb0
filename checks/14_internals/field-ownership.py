from collections.abc import Iterator

from kubelings.checking import NAMESPACE, Goal, Obj, Snapshot, dig, guard, listed
from kubelings.checking.releases import runs_with
from kubelings.course.manifests import read_manifests
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.kube.objects import managers_of

REPLICAS = ("f:spec", "f:replicas")
CONTAINER = ("f:spec", "f:template", "f:spec", "f:containers", 'k:{"name":"shop"}')
VERSION = (*CONTAINER, "f:env", 'k:{"name":"VERSION"}', "f:value")


def release_then_scale(stage: SceneBuilder) -> None:
    assert stage.exercise
    shop = read_manifests(stage.exercise.files["deployment.yaml"])[0].value
    shop["metadata"]["namespace"] = NAMESPACE
    dig(shop, "spec", "template", "spec", "containers", 0, "env", 0)["value"] = "1"
    stage.api.apply(shop, manager="release")
    stage.api.apply(shop | {"spec": {"replicas": 2}}, manager="autoscaler")
    stage.kinds.add("Deployment")


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("shop").has_ready(2).met


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    released = runs_with(shop, "shop", "VERSION", "2")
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
