from collections.abc import Iterator

from kubelings.checking import Goal, Scene, Snapshot, dig, guard, is_terminating, listed

RETIRED, IN_USE = "tenants.example.com/delete-login", "billing.example.com/last-invoice"


def delete_birch(scene: Scene) -> None:
    scene.delete("ConfigMap", "tenant-birch")


def symptom(cluster: Snapshot) -> bool:
    secrets = cluster.all("Secret")
    return is_terminating(cluster.get("ConfigMap", "tenant-birch")) and len(secrets) >= 2


def login_of(cluster: Snapshot, tenant: str) -> str:
    return str(dig(cluster.at_start("ConfigMap", tenant), "data", "login"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    login = cluster.get("Secret", login_of(cluster, "tenant-birch"))
    yield Goal("Birch leaves nothing behind", not login, "something is left" if login else "clear")
    birch = cluster.get("ConfigMap", "tenant-birch")
    yield Goal(
        "ConfigMap tenant-birch is gone", not birch, "it is still here" if birch else "it is"
    )

    held = dig(cluster.get("ConfigMap", "tenant-cedar"), "metadata", "finalizers", default=[])
    seen = "one would still wait for it" if RETIRED in held else "none would wait for it"
    yield Goal("The retired controller can hold up no other tenant", RETIRED not in held, seen)
    seen = "it is" if IN_USE in held else f"tenant-cedar has {listed(held)}"
    yield guard(Goal("The finalizer that is in use is still there", IN_USE in held, seen))

    theirs = (("ConfigMap", "tenant-cedar"), ("Secret", login_of(cluster, "tenant-cedar")))
    harmed = [
        f"{kind} {name}"
        for kind, name in theirs
        if not cluster.object(kind, name).is_unchanged("data")
    ]
    seen = f"changed or deleted: {listed(harmed)}" if harmed else "they do"
    yield guard(Goal("The other tenants keep their data and logins", not harmed, seen))
