from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, general, guard, listed, name_of


def the_workers_are_full(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("batch").has_ready(2) and cluster.pod("ledger").is_running())


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("checkout").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    checkout = cluster.deployment("checkout")
    low, high = (cluster.at_start("PriorityClass", n)["value"] for n in ("background", "records"))
    yield all_of(
        "Deployment checkout is ready, placed by the scheduler",
        checkout.has_ready(1),
        checkout.was_placed_by_scheduler(),
    )
    yield checkout.has_priority_between("can preempt batch, and ranks below ledger", low, high)
    yield all_of(
        "Deployment checkout keeps its request, with no new toleration",
        checkout.keeps_requests(),
        guard(checkout.tolerates_only()),
    )
    batch = cluster.deployment("batch")
    yield batch.is_left_alone()
    yield general(batch.stays_up())
    yield cluster.pod("ledger").is_left_alone()
    defaults = [name_of(each) for each in cluster.all("PriorityClass") if each.get("globalDefault")]
    seen = f"globalDefault is set on {listed(defaults)}" if defaults else ""
    yield guard(Goal("No PriorityClass is the default", not defaults, seen))
