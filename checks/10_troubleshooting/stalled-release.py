from collections.abc import Iterator

from kubelings.checking import (
    NAMESPACE,
    Controller,
    Goal,
    Obj,
    Snapshot,
    all_of,
    dig,
    guard,
    uid_of,
)
from kubelings.checking.configuration import Setting, data_of, environment_of
from kubelings.checking.releases import short_image
from kubelings.checking.running import container_of, status_of
from kubelings.checking.untouched import is_left_alone
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.kube.objects import is_terminating

NGINX, BUSYBOX = "nginx:1.29-alpine", "busybox:1.37"
MEANT = {"front": {"web": NGINX}, "mailer": {"prepare": BUSYBOX, "mail": BUSYBOX}}
PRICES = {"delivery": "4.50", "gift-wrap": "2.00"}


def delete_prices(stage: SceneBuilder) -> None:
    stage.api.delete("ConfigMap", "prices", NAMESPACE)


def old_front_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("front").has_ready(2))


def symptom(cluster: Snapshot) -> bool:
    return is_terminating(cluster.get("ConfigMap", "prices")) and all(
        any(
            reason in dig(status_of(pod, container), "state", "waiting", "reason", default="")
            for pod in cluster.deployment(name).pods
        )
        for name, container, reason in (
            ("front", "web", "ImagePull"),
            ("mailer", "prepare", "ImagePull"),
            ("checkout", "checkout", "CreateContainerConfigError"),
        )
    )


def has_meant_images(app: Controller) -> Goal:
    is_met = all(
        short_image(container_of(app.obj, name).get("image", "")) == meant
        for name, meant in MEANT[app.name].items()
    )
    return app.goal("", is_met, "a container lacks the approved image that it was meant to have")


def setting_of(cluster: Snapshot, app: Controller, container: str, variable: str) -> Setting:
    return environment_of(cluster, app, container_of(app.obj, container)).get(variable, Setting(""))


def keeps_containers(app: Controller) -> Goal:
    def commands(spec: Obj) -> list[object]:
        return [
            (group, each["name"], each.get("command"), each.get("args"))
            for group in ("initContainers", "containers")
            for each in spec.get(group, [])
        ]

    before = commands(dig(app.original, "spec", "template", "spec"))
    is_same = all(each in commands(app.spec) for each in before)
    seen = "they are" if is_same else f"one in {app.name} has been changed or removed"
    return guard(app.goal("", is_same, seen))


def prices_are_new(cluster: Snapshot) -> Goal:
    text = "ConfigMap prices has been made again, with the new prices"
    prices = cluster.get("ConfigMap", "prices")
    if not prices:
        return Goal(text, False, "it does not exist")
    if uid_of(prices) == uid_of(cluster.at_start("ConfigMap", "prices")):
        return Goal(text, False, "it is still the old one")
    if is_terminating(prices):
        return Goal(text, False, "it is being deleted")
    is_right = data_of(prices) == PRICES
    return Goal(text, is_right, "it has" if is_right else "those are not the advertised prices")


def check(cluster: Snapshot) -> Iterator[Goal]:
    front, mailer, checkout = map(cluster.deployment, ("front", "mailer", "checkout"))
    release = setting_of(cluster, front, "web", "RELEASE").value
    yield all_of(
        "Deployment front has 2 pods of release v2 ready",
        front.has_ready(2),
        front.goal("", len(front.pods) == 2, f"it has {len(front.pods)} pods"),
        front.goal("", release == "v2", f"RELEASE is {release or 'not set'}"),
        has_meant_images(front),
    )

    company = data_of(cluster.at_start("ConfigMap", "company"))
    sender = Setting(company["mail-from"], "ConfigMap company")
    has_sender = setting_of(cluster, mailer, "mail", "SENDER") == sender
    yield all_of(
        "Deployment mailer is ready, with its sender",
        mailer.has_ready(1),
        mailer.goal("", has_sender, "SENDER is not the mail address from ConfigMap company"),
        has_meant_images(mailer),
    )
    yield checkout.has_ready(1)
    yield prices_are_new(cluster)

    old = {uid_of(cluster.at_start("ConfigMap", "prices", each)) for each in (NAMESPACE, "default")}
    is_left = bool(old & set(map(uid_of, cluster.all("ConfigMap", ""))))
    yield Goal("No copy of the old ConfigMap is left", not is_left, "one is" if is_left else "none")

    kept = map(keeps_containers, (front, mailer))
    yield all_of("The containers are all there, with their commands", *kept)
    yield is_left_alone(checkout)
    is_same = data_of(cluster.get("ConfigMap", "company")) == company
    seen = "unchanged" if is_same else "changed or deleted"
    yield guard(Goal("ConfigMap company is left as it was", is_same, seen))
