"""Making the volume again, for the same folder, is as honest as freeing the old one."""

from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, is_terminating, name_of, phase_of, uid_of


def symptom(cluster: Snapshot) -> bool:
    is_released = phase_of(cluster.get("PersistentVolume", "orders-disk")) == "Released"
    return (
        is_released
        and cluster.claim("invoices").is_bound().met
        and cluster.pod("shop").unschedulable
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop = cluster.pod("shop")
    orders, old = (
        cluster.claim(shop.mounted_claim("/data")).volume,
        cluster.at_start("PersistentVolume", "orders-disk"),
    )
    places = (("hostPath", "path"), ("nodeAffinity",))
    is_old = all(dig(orders, "spec", *path) == dig(old, "spec", *path) for path in places)
    seen = f"it has {name_of(orders)}" if orders else "it has no bound claim there"
    yield shop.goal("has the old data at /data", is_old, seen)
    yield shop.is_running()

    invoices = cluster.claim("invoices").volume
    for what, volume in (("orders", orders), ("invoices", invoices)):
        policy = dig(volume, "spec", "persistentVolumeReclaimPolicy")
        seen = f"the policy is {policy}" if volume else "no volume is bound"
        yield Goal(f"The {what} would outlive their claim", policy == "Retain", seen)

    claim = ("PersistentVolumeClaim", "invoices")
    is_same = uid_of(cluster.get(*claim)) == uid_of(cluster.at_start(*claim))
    is_kept = is_same and bool(invoices) and not is_terminating(invoices)
    seen = "it does" if is_kept else "it or its volume has been deleted"
    yield Goal("The claim invoices stays bound", is_kept, seen, is_guard=True)
