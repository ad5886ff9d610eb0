from collections.abc import Iterator

from kubelings.checking import (
    Clause,
    Goal,
    Obj,
    Snapshot,
    all_of,
    container_of,
    dig,
    guard,
    restarts_of,
)

MAX_SECONDS_HUNG = 6
MAX_DELAY_SECONDS = 60


def symptom(cluster: Snapshot) -> bool:
    return any(restarts_of(pod, "web") for pod in cluster.deployment("catalogue").pods)


def page_of(container: Obj, probe: str) -> tuple[object, object]:
    named = {each.get("name"): each["containerPort"] for each in container.get("ports", [])}
    request = dig(container, probe, "httpGet", default={})
    port = request.get("port")
    return request.get("path"), named.get(port, port) if port else None


def check(cluster: Snapshot) -> Iterator[Goal]:
    catalogue = cluster.deployment("catalogue")
    web, before = container_of(catalogue.obj, "web"), container_of(catalogue.original, "web")
    yield catalogue.has_ready(1)
    restarts = sum(restarts_of(pod, "web") for pod in catalogue.pods)
    # A container that has been told to stop runs on, and may be ready, until its grace is up.
    is_doomed = not restarts and any(
        "will be restarted" in event.get("message", "")
        for pod in catalogue.pods
        for event in cluster.events(pod, "Killing")
    )
    is_unharmed = bool(catalogue.pods) and not restarts and not is_doomed
    seen = "it failed a probe, and is being killed" if is_doomed else f"restarts: {restarts}"
    yield catalogue.goal("has a pod that was never killed or restarted", is_unharmed, seen)

    for kind in ("liveness", "readiness"):
        is_same = page_of(web, f"{kind}Probe") == page_of(before, f"{kind}Probe")
        seen = "unchanged" if is_same else "the probe is gone, or tests something else"
        yield guard(catalogue.goal(f"keeps its {kind} probe, on the same page", is_same, seen))

    probe = web.get("livenessProbe", {})
    interval = max(probe.get("periodSeconds", 0), probe.get("timeoutSeconds", 0))
    hung, delay = interval * probe.get("failureThreshold", 0), probe.get("initialDelaySeconds", 0)
    yield guard(
        all_of(
            f"A hang is still acted on within {MAX_SECONDS_HUNG} seconds",
            Clause(
                0 < hung <= MAX_SECONDS_HUNG,
                f"it takes {hung} s" if hung else "there is no liveness probe",
            ),
            Clause(delay <= MAX_DELAY_SECONDS, f"the first probe waits {delay} s"),
        )
    )
    yield catalogue.keeps_commands("web")
