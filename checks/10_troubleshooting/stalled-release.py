from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Clause,
    Controller,
    Goal,
    Obj,
    Scene,
    Setting,
    Snapshot,
    all_of,
    container_of,
    container_status_of,
    data_of,
    dig,
    guard,
    is_terminating,
    listed,
    namespace_of,
    short_image,
    uid_of,
)

NGINX, BUSYBOX = "nginx:1.29-alpine", "busybox:1.37"
MEANT = {"front": {"web": NGINX}, "mailer": {"prepare": BUSYBOX, "mail": BUSYBOX}}
PRICES = {"delivery": "4.50", "gift-wrap": "2.00"}


def delete_prices(scene: Scene) -> None:
    scene.delete("ConfigMap", "prices")


def old_front_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("front").has_ready(2))


def symptom(cluster: Snapshot) -> bool:
    return is_terminating(cluster.get("ConfigMap", "prices")) and all(
        any(
            reason
            in dig(container_status_of(pod, container), "state", "waiting", "reason", default="")
            for pod in cluster.deployment(name).pods
        )
        for name, container, reason in (
            ("front", "web", "ImagePull"),
            ("mailer", "prepare", "ImagePull"),
            ("checkout", "checkout", "CreateContainerConfigError"),
        )
    )


def has_meant_images(app: Controller) -> Clause:
    is_met = all(
        short_image(container_of(app.obj, name).get("image", "")) == meant
        for name, meant in MEANT[app.name].items()
    )
    return app.clause(is_met, "a container lacks the approved image that it was meant to have")


def setting_of(app: Controller, container: str, variable: str) -> Setting:
    return app.environment(container).get(variable, Setting(""))


def keeps_containers(app: Controller) -> Clause:
    def commands(spec: Obj) -> list[object]:
        return [
            (group, each["name"], each.get("command"), each.get("args"))
            for group in ("initContainers", "containers")
            for each in spec.get(group, [])
        ]

    before = commands(dig(app.original, "spec", "template", "spec"))
    is_same = all(each in commands(app.spec) for each in before)
    seen = "unchanged" if is_same else f"a container in {app.name} has been changed or removed"
    return guard(app.clause(is_same, seen))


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
    verb = "matches" if is_right else "differs from"
    return Goal(text, is_right, f"its data {verb} prices.yaml")


def check(cluster: Snapshot) -> Iterator[Goal]:
    front, mailer, checkout = map(cluster.deployment, ("front", "mailer", "checkout"))
    release = setting_of(front, "web", "RELEASE").value
    yield all_of(
        "Deployment front has 2 pods of release v2 ready",
        front.has_ready(2),
        front.clause(len(front.pods) == 2, f"it has {len(front.pods)} pods"),
        front.clause(release == "v2", f"RELEASE is {release or 'not set'}"),
        has_meant_images(front),
    )

    company = data_of(cluster.at_start("ConfigMap", "company"))
    sender = Setting(company["mail-from"], "ConfigMap company")
    has_sender = setting_of(mailer, "mail", "SENDER") == sender
    yield all_of(
        "Deployment mailer is ready, with its sender",
        mailer.has_ready(1),
        mailer.clause(has_sender, "SENDER is not the mail address from ConfigMap company"),
        has_meant_images(mailer),
    )
    yield checkout.has_ready(1)
    yield prices_are_new(cluster)

    old = {
        uid_of(cluster.at_start("ConfigMap", "prices", each))
        for each in (cluster.namespace, "default")
    }
    left = [
        namespace_of(each)
        for each in cluster.all("ConfigMap", ALL_NAMESPACES)
        if uid_of(each) in old
    ]
    seen = f"found in namespace {listed(left)}" if left else "none found"
    yield Goal("No copy of the old ConfigMap is left", not left, seen)

    kept = map(keeps_containers, (front, mailer))
    yield all_of("The containers are all there, with their commands", *kept)
    yield checkout.is_left_alone()
    yield cluster.object("ConfigMap", "company").is_unchanged("data", may_be_recreated=True)
