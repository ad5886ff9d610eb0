from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Clause,
    Goal,
    Snapshot,
    all_of,
    dig,
    guard,
    images_of,
    labels_of,
    listed,
    name_of,
)

IMAGE = "nginx:1.29-alpine"
REHEARSAL = "rehearsal"
CUSTOMER_DATA = ["accounts", "addresses", "orders"]
BYSTANDERS = [
    *((name, None) for name in (*CUSTOMER_DATA, "thumbnails")),
    ("sketches", REHEARSAL),
]


def symptom(cluster: Snapshot) -> bool:
    real, test = cluster.deployment("mailer"), cluster.deployment("mailer", REHEARSAL)
    are_up = all(cluster.pod(*address).is_running() for address in BYSTANDERS)
    return are_up and bool(real.has_ready(1) and test.has_ready(2))


def check(cluster: Snapshot) -> Iterator[Goal]:
    receipts = cluster.pod("receipts")
    images = images_of(receipts.obj)
    containers = receipts.spec["containers"]
    env = {each["name"]: each.get("value") for c in containers for each in c.get("env", [])}
    yield all_of(
        "Pod receipts is running as its author meant",
        receipts.is_running(),
        receipts.clause(images == [IMAGE], f"it uses {listed(images)}"),
        receipts.clause(env.get("SEND") == "true", f"SEND is {env.get('SEND') or 'not set'}"),
    )

    yield _test_mail_has_stopped(cluster)

    everywhere = cluster.all("Pod", ALL_NAMESPACES)
    marked = sorted(name_of(pod) for pod in everywhere if labels_of(pod).get("backup") == "daily")
    text = "The pods with customers' data have backup=daily, and no others do"
    yield Goal(text, marked == CUSTOMER_DATA, f"it is on {listed(marked, empty='no pod')}")

    harmed = [name for name, namespace in BYSTANDERS if not _is_kept(cluster, name, namespace)]
    mailer = cluster.deployment("mailer")
    if not mailer.has_ready(1) or any(labels_of(pod).get("mail") != "real" for pod in mailer.pods):
        harmed.append("the real mailer")
    is_kept = Clause(not harmed, f"disturbed: {listed(harmed)}" if harmed else "")
    text = "The other pods keep running, and keep their labels"
    yield guard(all_of(text, is_kept, mailer.stays_up()))


def _test_mail_has_stopped(cluster: Snapshot) -> Goal:
    """A sender is known by its name too, since taking its label off does not stop it."""
    senders = [pod for pod in cluster.all("Pod", REHEARSAL) if name_of(pod).startswith("mailer-")]
    senders += [
        pod
        for pod in cluster.all("Pod", ALL_NAMESPACES)
        if labels_of(pod).get("mail") == "test" and pod not in senders
    ]
    will_return = any(
        dig(owner, "spec", "replicas")
        for kind in ("Deployment", "ReplicaSet")
        for owner in cluster.all(kind, REHEARSAL)
    )
    seen = "a controller still wants replicas" if will_return else "none left"
    text = "The pods that send test messages are gone for good"
    return Goal(text, not senders and not will_return, f"{len(senders)} left" if senders else seen)


def _is_kept(cluster: Snapshot, name: str, namespace: str | None) -> bool:
    pod = cluster.pod(name, namespace)
    before, now = labels_of(pod.original), labels_of(pod.obj)
    has_labels = all(now.get(key) == before[key] for key in before.keys() - {"backup"})
    return bool(pod.is_original() and pod.is_running()) and has_labels
