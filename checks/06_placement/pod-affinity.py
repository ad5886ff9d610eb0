from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, listed, moved

ZONES = (["worker-2", "worker-3"], ["worker-1"])


def the_cache_is_running(cluster: Snapshot) -> bool:
    return bool(cluster.pod("cache", "data").is_running())


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("web").unschedulable


def follows_the_cache(cluster: Snapshot) -> Goal:
    web, cache = cluster.deployment("web"), cluster.at_start("Pod", "cache", "data")
    claim = "may use the cache's zone and no other, wherever the cache is"
    for zone in ZONES:
        for siblings in ([], [web.replica_on("worker-2")]):
            allowed = web.eligible_workers([moved(cache, zone[-1]), *siblings])
            # A sibling may keep it off a node, but must not draw it to another zone.
            if set(allowed) - set(zone) or (not siblings and allowed != zone):
                places = listed(allowed, empty="no worker")
                return web.goal(claim, False, f"with the cache on {zone[-1]}, it may use {places}")
    return web.goal(claim, True, "it follows the cache to either zone")


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    yield web.has_ready(1)
    yield follows_the_cache(cluster)
    yield web.was_placed_by_scheduler()
    yield web.keeps_requests()
    yield cluster.pod("cache", "data").is_left_alone()
    yield cluster.nodes_keep("labels")
