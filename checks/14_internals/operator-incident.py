"""The learner's program is judged on ConfigMaps that are put wrong afresh each time it is saved."""

import json
import secrets
from collections.abc import Callable, Iterator

from kubelings.checking import (
    Action,
    Clause,
    Goal,
    Obj,
    Program,
    Scene,
    Snapshot,
    all_of,
    condition_of,
    dig,
    guard,
    listed,
    managers_of,
    name_of,
    uid_of,
)

API_VERSION = "kubelings.example/v1"
FEATURES = ("checkout", "suggestions", "wishlist")
RELEASED = {"checkout": 25, "suggestions": 50}

PUBLISHES = "leaves every ConfigMap with both values right"
SPARES = "keeps the support team's entries"


def is_established(cluster: Snapshot) -> bool:
    definition = cluster.get("CustomResourceDefinition", "features.kubelings.example")
    return condition_of(definition, "Established").get("status") == "True"


def release_then_switch_off(scene: Scene) -> None:
    for name in FEATURES:
        feature = scene.apply(_feature(name, enabled=True, percent=5), manager="release")
        scene.create(_config_map(feature, note="Ask support before you change this"))
    scene.apply(_feature("suggestions", enabled=False), manager="on-call")


def trial(scene: Scene, run: Callable[[], str]) -> dict[str, str]:
    features = {name_of(each): each for each in scene.items("Feature")}
    if lost := [name for name in FEATURES if name not in features]:
        scene.say(f"{PROGRAM.file} was not run, for want of {listed(lost)}. Run `kubelings reset`.")
        return {}
    checkout, suggestions, _ = (features[name] for name in FEATURES)
    for name in FEATURES:
        scene.delete("ConfigMap", name)
    theirs = {f"ticket-{secrets.token_hex(2)}": f"Case {secrets.token_hex(2)}"}
    flipped = json.dumps(not dig(suggestions, "spec", "enabled"))
    scene.create(_config_map(checkout, percent="1000", **theirs))
    scene.create(_config_map(suggestions, enabled=flipped, **theirs))

    failure = run()
    after = {name_of(each): each.get("data", {}) for each in scene.items("ConfigMap")}
    wrong = [
        f"in {name}, {key} is {after.get(name, {}).get(key, 'missing')}, not {value}"
        for name in FEATURES
        for key, value in _values_of(features[name]).items()
        if after.get(name, {}).get(key) != value
    ]
    damaged = [name for name in RELEASED if not theirs.items() <= after.get(name, {}).items()]
    return {
        PUBLISHES: failure or next(iter(wrong), ""),
        SPARES: f"one was lost from {listed(damaged)}" if damaged else "",
    }


PROGRAM = Program("controller.py", (PUBLISHES, SPARES), trial)
on_save = PROGRAM.on_save


def symptom(cluster: Snapshot) -> bool:
    is_off = dig(cluster.get("Feature", "suggestions"), "spec", "enabled") is False
    return is_off and dig(cluster.get("ConfigMap", "suggestions"), "data", "enabled") == "true"


def check(cluster: Snapshot) -> Iterator[Goal]:
    text = "Both percentages are out, by server-side apply, as release"
    yield all_of(text, *(_is_released(cluster, name) for name in RELEASED))
    yield _limits_percent(cluster)

    yield from PROGRAM.goals(cluster)
    checkout, suggestions = (cluster.get("Feature", name) for name in RELEASED)
    entries = managers_of(suggestions, "f:spec", "f:enabled")
    owners = listed(sorted({each["manager"] for each in entries}))
    is_off = dig(suggestions, "spec", "enabled") is False
    is_on = dig(checkout, "spec", "enabled") is True
    text = "checkout stays on, and suggestions stays off, as on-call alone decides"
    yield guard(
        all_of(
            text,
            Clause(is_off, "" if is_off else "suggestions is no longer off"),
            Clause(owners == "on-call", f"the switch is owned by {owners}"),
            Clause(is_on, "checkout is no longer on"),
            cluster.never(text, _switches_suggestions_on),
        )
    )
    lost = [
        name
        for name in FEATURES
        if uid_of(cluster.get("Feature", name)) != uid_of(cluster.at_start("Feature", name))
    ]
    seen = f"deleted: {listed(lost)}" if lost else "none has been deleted"
    yield guard(Goal("The Features are still the same objects", not lost, seen))


def _switches_suggestions_on(action: Action) -> bool:
    is_target = (action.resource, action.name) == ("features", "suggestions")
    return is_target and any(dig(obj, "spec", "enabled") for obj in action.objects)


def _is_released(cluster: Snapshot, name: str) -> Clause:
    feature = cluster.get("Feature", name)
    percent = dig(feature, "spec", "percent")
    if percent != RELEASED[name]:
        return Clause(False, f"{name} is at {percent}" if feature else f"{name} does not exist")
    entries = managers_of(feature, "f:spec", "f:percent")
    writers = [(each["manager"], each["operation"]) for each in entries]
    is_applied = ("release", "Apply") in writers
    return Clause(is_applied, "" if is_applied else f"{name} was set in some other way")


def _limits_percent(cluster: Snapshot) -> Goal:
    text = "A percent may be any whole number from 0 to 100, and no other"
    for percent in (100, 0, 1, 37, 99, -1, 101, 2.5, "half"):
        is_good = percent in range(101)
        feature = _feature("trial", enabled=True, percent=percent)
        feature["metadata"]["namespace"] = cluster.namespace
        if is_good == bool(cluster.refusal_of(feature)):
            return Goal(text, False, f"{percent} is {'refused' if is_good else 'accepted'}")
    return Goal(text, True, "dry runs agree")


def _feature(name: str, **spec: object) -> Obj:
    metadata = {"name": name}
    return {"apiVersion": API_VERSION, "kind": "Feature", "metadata": metadata, "spec": spec}


def _values_of(feature: Obj) -> dict[str, str]:
    return {key: json.dumps(dig(feature, "spec", key)) for key in ("enabled", "percent")}


def _config_map(feature: Obj, **entries: str) -> Obj:
    name = name_of(feature)
    owner = {"apiVersion": API_VERSION, "kind": "Feature", "name": name, "uid": uid_of(feature)}
    metadata = {"name": name, "ownerReferences": [owner]}
    data = _values_of(feature) | entries
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
