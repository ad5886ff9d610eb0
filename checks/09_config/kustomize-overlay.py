from collections.abc import Iterator
from pathlib import Path

import yaml

from kubelings.checking import (
    Clause,
    Goal,
    Obj,
    Scene,
    Snapshot,
    all_of,
    container_of,
    data_of,
    dig,
    guard,
    listed,
    name_of,
)

PRODUCTION, STAGING = "production-shop", "staging-shop"
KEPT = {"CURRENCY": "GBP", "LOG_LEVEL": "info"}


class Unbuildable(Exception):
    pass


def built(cluster: Snapshot, folder: Path) -> list[Obj]:
    ran = cluster.kubectl("kustomize", str(folder))
    if not ran.succeeded:
        raise Unbuildable(ran.output.rpartition("\n")[2][:200])
    return [obj for obj in yaml.safe_load_all(ran.output) if obj]


def deploy_both(scene: Scene) -> None:
    originals = scene.original_folder
    for overlay in ("staging", "production"):
        for obj in built(scene.snapshot(), originals / overlay):
            scene.apply(obj)
    scene.notes["base"] = built(scene.snapshot(), originals / "base")
    on_save(scene)


def on_save(scene: Scene) -> None:
    """The check builds the overlay itself, since it may use files that the learner has added."""
    scene.notes["folder"] = str(scene.learner_folder)


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.deployment(name).has_ready(1) for name in (PRODUCTION, STAGING))


def essence_of(obj: Obj) -> object:
    """The parts that this exercise is about, and to which the API server adds no defaults."""
    if obj.get("kind") != "Deployment":
        return bool(obj), data_of(obj) if obj.get("kind") == "ConfigMap" else None
    container = container_of(obj, "shop")
    return dig(obj, "spec", "replicas", default=1), container.get("env"), container.get("envFrom")


def disagreement(cluster: Snapshot) -> str:
    try:
        objects = built(cluster, Path(cluster.notes["folder"], "production"))
    except Unbuildable as error:
        return str(error)
    if not any((obj["kind"], name_of(obj)) == ("Deployment", PRODUCTION) for obj in objects):
        return f"the overlay makes no Deployment {PRODUCTION}"
    different = [
        f"{obj['kind']} {name_of(obj)}"
        for obj in objects
        if essence_of(obj) != essence_of(cluster.get(obj["kind"], name_of(obj)))
    ]
    return f"the overlay and the cluster differ on {listed(different)}" if different else ""


def base_is_kept(cluster: Snapshot) -> Goal:
    try:
        is_same = built(cluster, Path(cluster.notes["folder"], "base")) == cluster.notes["base"]
    except Unbuildable:
        is_same = False
    return guard(Goal("The base is left as it was", is_same, "unchanged" if is_same else "changed"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment(PRODUCTION)
    yield shop.has_ready(2)

    settings = shop.environment("shop")
    values = {name: setting.value for name, setting in settings.items()}
    payments = values.get("PAYMENTS", "not set")
    is_real = shop.goal("takes real payments", payments == "real", f"PAYMENTS is {payments}")
    yield all_of(is_real.text, is_real, shop.has_current_environment("shop"))
    lost = [name for name, value in KEPT.items() if values.get(name) != value]
    seen = f"changed or lost: {listed(lost)}" if lost else "unchanged"
    yield guard(shop.goal("keeps the base's other settings", not lost, seen))

    problem = disagreement(cluster)
    yield all_of(
        "The change is in the production overlay, and the cluster agrees with it",
        Clause(not problem, problem),
        Clause(payments == "real", "the overlay does not set PAYMENTS to real"),
    )
    yield base_is_kept(cluster)
    yield cluster.deployment(STAGING).is_left_alone()
