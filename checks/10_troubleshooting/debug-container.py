import hashlib
from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, guard, has_run, listed, restarts_of, uid_of


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.pod("ledger").is_running())


def check(cluster: Snapshot) -> Iterator[Goal]:
    ledger = cluster.pod("ledger")
    added = [each["name"] for each in ledger.spec.get("ephemeralContainers", [])]
    ran = [name for name in added if has_run(ledger.obj, name)]
    seen = listed(ran, empty="none has started" if added else "it has none")
    yield ledger.goal("has run an ephemeral container", bool(ran), seen)

    # As the pod's init container works them out. There is no shell in which to ask.
    digest = hashlib.sha256(uid_of(ledger.obj).encode()).hexdigest()
    port, fault = (20000 + int(digest[:3], 16), f"E{digest[3:9]}") if ledger.obj else (None, None)
    yield cluster.answers.expect("port", "where ledger listens", port)
    yield cluster.answers.expect("fault", "the code on its status page", fault)

    yield ledger.is_original()
    restarts = restarts_of(ledger.obj, "ledger")
    is_undisturbed = dig(ledger.obj, "status", "phase") == "Running" and not restarts
    yield guard(
        ledger.goal(
            "is still running, and was never restarted", is_undisturbed, f"restarts: {restarts}"
        )
    )
