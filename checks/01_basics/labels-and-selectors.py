from collections.abc import Iterator

from kubelings.checking import Clause, Goal, Obj, Snapshot, all_of, labels_of, listed, name_of


def symptom(cluster: Snapshot) -> bool:
    pods = cluster.all("Pod")
    return len(pods) == 5 and all(cluster.pod(name_of(pod)).is_running() for pod in pods)


def is_a_shop_test(pod: Obj) -> bool:
    return labels_of(pod) == {"app": "shop", "env": "test"}


def check(cluster: Snapshot) -> Iterator[Goal]:
    before = cluster.all_at_start("Pod")
    now = {name_of(pod): labels_of(pod) for pod in cluster.all("Pod")}
    [unlabelled] = [name_of(pod) for pod in before if "env" not in labels_of(pod)]
    env = now.get(unlabelled, {}).get("env")
    yield Goal(
        "The pod that had no env label has env=prod", env == "prod", f"env is {env or 'unset'}"
    )

    production = {name_of(pod) for pod in before if labels_of(pod).get("env", "prod") == "prod"}
    marked = sorted(name for name, labels in now.items() if labels.get("backup") == "daily")
    text = "The production pods have backup=daily, and no others do"
    yield Goal(text, set(marked) == production, f"it is on {listed(marked, empty='no pod')}")

    left = sum(name_of(pod) in now for pod in before if is_a_shop_test(pod))
    yield Goal("The shop's test pods are gone", not left, f"{left or 'none'} left")

    def is_kept(pod: Obj) -> Clause:
        name = name_of(pod)
        if not cluster.pod(name).is_original():
            return Clause(False, f"{name} has been deleted", is_guard=True)
        is_same = labels_of(pod).items() <= now[name].items()
        return Clause(is_same, "" if is_same else f"{name} has lost a label", is_guard=True)

    others = [pod for pod in before if not is_a_shop_test(pod)]
    yield all_of("The other pods stay, and keep their labels", *map(is_kept, others))
