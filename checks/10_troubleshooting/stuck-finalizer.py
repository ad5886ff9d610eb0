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
    seen = "Birch's login still exists" if login else "Birch's login is deleted"
    yield Goal("Birch leaves nothing behind", not login, seen)
    yield cluster.object("ConfigMap", "tenant-birch").is_gone()

    held = dig(cluster.get("ConfigMap", "tenant-cedar"), "metadata", "finalizers", default=[])
    seen = f"{'a' if RETIRED in held else 'no'} remaining tenant has its finalizer"
    yield Goal("The retired controller can hold up no other tenant", RETIRED not in held, seen)
    seen = "" if IN_USE in held else f"tenant-cedar has lost {IN_USE}"
    yield guard(Goal("The finalizer that is in use is still there", IN_USE in held, seen))

    theirs = (("ConfigMap", "tenant-cedar"), ("Secret", login_of(cluster, "tenant-cedar")))
    harmed = [
        f"{kind} {name}"
        for kind, name in theirs
        if not cluster.object(kind, name).is_unchanged("data")
    ]
    seen = f"changed or deleted: {listed(harmed)}" if harmed else "unchanged"
    yield guard(Goal("The other tenants keep their data and logins", not harmed, seen))
