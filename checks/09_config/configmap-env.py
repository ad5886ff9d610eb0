from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard
from kubelings.checking.configuration import (
    Setting,
    data_of,
    environment_of,
    has_current_environment,
)
from kubelings.checking.pod_facts import state_of
from kubelings.checking.running import container_of


def symptom(cluster: Snapshot) -> bool:
    return any(
        state_of(pod) == "CreateContainerConfigError" and cluster.events(pod, "Failed")
        for pod in cluster.deployment("shop").pods
    )


def described(setting: Setting | None) -> str:
    if not setting:
        return "nothing gives it a value"
    return f"it is {setting.value!r}, from {setting.source or 'the manifest itself'}"


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.deployment("shop")
    yield shop.has_ready(1)

    variables = environment_of(cluster, shop, container_of(shop.obj, "shop"))
    host = variables.get("DB_HOST")
    is_right = bool(host and host.value == "db.internal" and host.source.startswith("ConfigMap"))
    yield shop.goal("gets the right DB_HOST from a ConfigMap", is_right, described(host))

    company = data_of(cluster.at_start("ConfigMap", "company"))
    currency = variables.get("CURRENCY")
    is_right = currency == Setting(company["currency"], "ConfigMap company")
    yield shop.goal("gets CURRENCY from ConfigMap company", is_right, described(currency))
    yield has_current_environment(cluster, shop, "shop")

    is_same = data_of(cluster.get("ConfigMap", "company")) == company
    seen = "unchanged" if is_same else "changed or deleted"
    yield guard(Goal("ConfigMap company is left as it was", is_same, seen))
