from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, data_of, guard, is_ready, listed, name_of

VARIABLE = "DELIVERY_FEE"
ASK = f"echo ${VARIABLE}"
OLD_FEE, NEW_FEE = "4.99", "2.50"


def tills_are_ready(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("till").has_ready(2))


def symptom(cluster: Snapshot) -> bool:
    return listed_fee(cluster) == NEW_FEE and fees_charged(cluster) == [OLD_FEE, OLD_FEE]


def listed_fee(cluster: Snapshot) -> str:
    return data_of(cluster.get("ConfigMap", "prices")).get(VARIABLE, "nothing")


def fees_charged(cluster: Snapshot) -> list[str]:
    """What each ready pod's container was really started with."""
    results = (
        cluster.kubectl(
            "exec", "-n", cluster.namespace, name_of(pod), "-c", "till", "--", "sh", "-c", ASK
        )
        for pod in filter(is_ready, cluster.deployment("till").pods)
    )
    return [(ran.succeeded and ran.output) or "no known fee" for ran in results]


def check(cluster: Snapshot) -> Iterator[Goal]:
    till = cluster.deployment("till")
    fees = fees_charged(cluster)
    seen = f"its pods charge {listed(fees)}" if fees else "no pod is ready"
    yield all_of(
        "Deployment till has 2 replicas ready, and charges the new fee in every pod",
        till.clause(set(fees) == {NEW_FEE}, seen),
        till.has_ready(2),
    )

    fee = till.environment("till").get(VARIABLE)
    source = (fee.source or "its own template") if fee else "nowhere"
    is_shared = source == "ConfigMap prices"
    yield guard(till.goal("takes the fee from prices", is_shared, f"it comes from {source}"))
    now = listed_fee(cluster)
    yield guard(Goal("ConfigMap prices keeps the new fee", now == NEW_FEE, f"it says {now}"))
    yield till.keeps_commands("till")
