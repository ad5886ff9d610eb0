"""The learner's program is judged on fresh, random Greetings each time it is saved."""

import secrets
from collections.abc import Callable, Iterator

from kubelings.checking import (
    Goal,
    Obj,
    Program,
    Scene,
    Snapshot,
    condition_of,
    dig,
    name_of,
    uid_of,
)

API_VERSION = "kubelings.example/v1"

EXITS = "exits without an error"
CREATES = "creates a missing ConfigMap"
CORRECTS = "corrects a wrong ConfigMap"
OWNS = "has each Greeting own its ConfigMap"
SPARES = "deletes nothing, and harms nothing else"


def is_established(cluster: Snapshot) -> bool:
    definition = cluster.get("CustomResourceDefinition", "greetings.kubelings.example")
    return condition_of(definition, "Established").get("status") == "True"


def prepare_greetings(scene: Scene) -> tuple[list[Obj], list[Obj]]:
    """Greetings whose ConfigMap is missing, wrong and right; those two, and an unrelated one."""
    for config_map in scene.items("ConfigMap"):
        if name_of(config_map) != "kube-root-ca.crt":
            scene.delete("ConfigMap", name_of(config_map))
    scene.delete_all("Greeting")
    greetings = [scene.apply(_greeting()) for _ in range(3)]
    _, wrong, right = greetings
    config_maps = [
        _config_map(_owned_by(wrong), "Go away"),
        _config_map(_owned_by(right), right["spec"]["text"]),
        _config_map({"name": f"unrelated-{secrets.token_hex(3)}"}, "Not a greeting"),
    ]
    return greetings, [scene.apply(each) for each in config_maps]


def trial(scene: Scene, run: Callable[[], str]) -> dict[str, str]:
    greetings, config_maps = prepare_greetings(scene)
    failure = run()
    after = {name_of(each): each for each in scene.items("ConfigMap")}
    missing, wrong, right = greetings
    harms = [
        *_harms(greetings, scene.items("Greeting"), "spec"),
        *_harms(config_maps[:1], list(after.values())),
        *_harms(config_maps[1:], list(after.values()), "data"),
    ]
    return {
        EXITS: failure,
        CREATES: _wrong_text(missing, after),
        CORRECTS: _wrong_text(wrong, after),
        OWNS: next(filter(None, (_unowned(each, after) for each in (missing, wrong, right))), ""),
        SPARES: next(iter(harms), ""),
    }


PROGRAM = Program("controller.py", (EXITS, CREATES, CORRECTS, OWNS, SPARES), trial)
on_save = PROGRAM.on_save


def symptom(cluster: Snapshot) -> bool:
    return any(not cluster.get("ConfigMap", name_of(each)) for each in cluster.all("Greeting"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    yield from PROGRAM.goals(cluster)


def _wrong_text(greeting: Obj, config_maps: dict[str, Obj]) -> str:
    name, wanted = name_of(greeting), greeting["spec"]["text"]
    if name not in config_maps:
        return f"{name} has no ConfigMap"
    text = dig(config_maps[name], "data", "text", default="")
    return "" if text == wanted else f'the text of {name} is "{text}", not "{wanted}"'


def _unowned(greeting: Obj, config_maps: dict[str, Obj]) -> str:
    name, wanted = name_of(greeting), _reference(greeting)
    if name not in config_maps:
        return f"{name} has no ConfigMap"
    owners = dig(config_maps[name], "metadata", "ownerReferences", default=[])
    is_owned = any(wanted.items() <= owner.items() for owner in owners)
    return "" if is_owned else f"ConfigMap {name} has no reference to its Greeting"


def _harms(before: list[Obj], after: list[Obj], *fields: str) -> Iterator[str]:
    left = {uid_of(obj): obj for obj in after}
    for obj in before:
        if uid_of(obj) not in left:
            yield f"{obj['kind']} {name_of(obj)} was deleted"
        elif any(left[uid_of(obj)].get(field) != obj[field] for field in fields):
            yield f"{obj['kind']} {name_of(obj)} was changed"


def _reference(greeting: Obj) -> Obj:
    identity = {"name": name_of(greeting), "uid": uid_of(greeting)}
    return {"apiVersion": API_VERSION, "kind": "Greeting"} | identity


def _owned_by(greeting: Obj) -> Obj:
    return {
        "name": name_of(greeting),
        "labels": {"kubelings.example/greeting": name_of(greeting)},
        "ownerReferences": [_reference(greeting) | {"controller": True}],
    }


def _greeting() -> Obj:
    return {
        "apiVersion": API_VERSION,
        "kind": "Greeting",
        "metadata": {"name": f"hello-{secrets.token_hex(3)}"},
        "spec": {"text": f"Hello, visitor {secrets.token_hex(2)}"},
    }


def _config_map(metadata: Obj, text: str) -> Obj:
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"text": text}}
