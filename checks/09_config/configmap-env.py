from collections.abc import Iterator

from kubelings.checking import Goal, Setting, Snapshot, data_of, state_of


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

    variables = shop.environment("shop")
    host = variables.get("DB_HOST")
    is_right = bool(host and host.value == "db.internal" and host.source.startswith("ConfigMap"))
    yield shop.goal("gets the right DB_HOST from a ConfigMap", is_right, described(host))

    company = data_of(cluster.at_start("ConfigMap", "company"))
    currency = variables.get("CURRENCY")
    is_right = currency == Setting(company["currency"], "ConfigMap company")
    yield shop.goal("gets CURRENCY from ConfigMap company", is_right, described(currency))
    yield shop.has_current_environment("shop")

    yield cluster.object("ConfigMap", "company").is_unchanged("data", may_be_recreated=True)
