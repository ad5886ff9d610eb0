from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard, listed, name_of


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
    yield cluster.deployment("batch").is_left_alone()
    yield cluster.pod("ledger").is_left_alone()
    defaults = [name_of(each) for each in cluster.all("PriorityClass") if each.get("globalDefault")]
    seen = f"{listed(defaults)} is"
    yield guard(Goal("No PriorityClass is the default", not defaults, seen))
