from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Goal,
    Snapshot,
    all_of,
    images_of,
    listed,
    name_of,
    namespace_of,
)

PODS = (("api", "production"), ("api", "staging"), ("ledger", "staging"))


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.pod(*address).is_running() for address in PODS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    [namespace] = [
        namespace_of(p)
        for p in cluster.all_at_start("Pod", ALL_NAMESPACES)
        if name_of(p) == "ledger"
    ]
    yield cluster.answers.expect("ledger", "the namespace that it is in", namespace)
    old, new = cluster.pod("api", namespace), cluster.pod("api", "sandbox")
    images = images_of(new.obj)
    is_same = images == images_of(old.original)
    yield all_of(
        "Pod api runs in namespace sandbox, with the same image",
        new.is_running(),
        new.clause(is_same, f"it uses {listed(images)}"),
    )
    yield old.is_gone().named("The api beside ledger is gone")
    yield all_of(
        "Pod ledger and the other api are undisturbed",
        cluster.pod("ledger", namespace).is_original(),
        cluster.pod("api", "production").is_original(),
        when_met="neither has been deleted",
    )
