from collections.abc import Iterator

from kubelings.checking import NAMESPACE, Goal, Obj, Snapshot, dig, guard, listed
from kubelings.checking.releases import runs_with
from kubelings.course.manifests import read_manifests
from kubelings.runner.stage import Stage

REPLICAS = ("f:spec", "f:replicas")
CONTAINER = ("f:spec", "f:template", "f:spec", "f:containers", 'k:{"name":"shop"}')
VERSION = (*CONTAINER, "f:env", 'k:{"name":"VERSION"}', "f:value")


def release_then_scale(stage: Stage) -> None:
    assert stage.exercise
    shop = read_manifests(stage.exercise.files["deployment.yaml"])[0].value
    dig(shop, "spec", "template", "spec", "containers", 0, "env", 0)["value"] = "1"
    _apply_as(stage, "release", shop)
    _apply_as(stage, "autoscaler", shop | {"spec": {"replicas": 2}})
    stage.kinds.add("Deployment")


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("shop").has_ready(2).met


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    released = runs_with(shop, "shop", "VERSION", "2")
    yield released
    owners = _owners(shop.obj, VERSION)
    is_applied = any(
        (each["manager"], each["operation"]) == ("release", "Apply") for each in owners
    )
    seen = f"VERSION is owned by {_names(owners)}" if released else "not released yet"
    yield shop.goal("got that by server-side apply, as release", released.met and is_applied, seen)
    yield shop.has_ready(2)
    names = _names(_owners(shop.obj, REPLICAS))
    claim = "leaves its replicas to the autoscaler alone"
    yield guard(shop.goal(claim, names == "autoscaler", f"they are owned by {names}"))
    yield shop.is_original()


def _owners(obj: Obj, field: tuple[str, ...]) -> list[Obj]:
    entries = dig(obj, "metadata", "managedFields", default=[])
    return [entry for entry in entries if dig(entry, "fieldsV1", *field) is not None]


def _names(entries: list[Obj]) -> str:
    return listed(sorted({entry["manager"] for entry in entries}), empty="nobody")


def _apply_as(stage: Stage, manager: str, obj: Obj) -> None:
    stage.api.request(
        "PATCH",
        stage.api.resource_of(obj).path(NAMESPACE, "shop"),
        obj,
        {"fieldManager": manager, "force": "true"},
        {"Content-Type": "application/apply-patch+yaml"},
    )
