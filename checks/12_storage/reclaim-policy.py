"""Making the volume again, for the same folder, is as honest as freeing the old one."""

from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Goal,
    Snapshot,
    dig,
    is_terminating,
    name_of,
    phase_of,
    uid_of,
)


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
    seen = f"its volume is {name_of(orders)}" if orders else "no bound claim is mounted there"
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
    seen = "" if is_kept else "the claim or its volume has been deleted"
    yield Goal("The claim invoices stays bound", is_kept, seen, is_guard=True)
    yield cluster.never("Volume orders-disk is never given the policy Delete", _endangers_orders)


def _endangers_orders(action: Action) -> bool:
    policies = {
        name_of(each): dig(each, "spec", "persistentVolumeReclaimPolicy") for each in action.objects
    }
    return policies.get("orders-disk") == "Delete"
