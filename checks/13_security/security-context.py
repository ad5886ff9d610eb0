"""Judged by what the kernel says inside the container."""

from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Pod,
    Snapshot,
    all_of,
    container_of,
    dig,
    general,
    grants_nothing_new,
    guard,
    is_ready,
    listed,
    state_of,
)

LOOK_AROUND = """
cat /proc/self/status
awk '$2 == "/" {print "Root:", substr($4, 1, 2)}' /proc/self/mounts
if [ -s /data/ticks ]; then echo Ticks: yes; fi
"""


def symptom(cluster: Snapshot) -> bool:
    return is_ready(cluster.pod("clock").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("clock")
    facts = _facts(cluster, pod)

    def inside(claim: str, is_met: bool, proof: str, fault: str) -> Goal:
        if not facts:
            return pod.goal(claim, False, f"cannot look inside it ({state_of(pod.obj)})")
        return pod.goal(claim, is_met, proof if is_met else fault)

    user, bounds = facts.get("Uid"), facts.get("CapBnd", "")
    yield inside("runs as user 10001", user == "10001", "Uid is 10001", f"Uid is {user}")
    yield inside(
        "can hold no capabilities", set(bounds) == {"0"}, "CapBnd is 0", f"CapBnd is {bounds}"
    )
    # A node that is itself a container may pass the flag down, so the pod must also set it.
    setting = dig(container_of(pod.obj, "clock"), "securityContext", "allowPrivilegeEscalation")
    is_barred = setting is False and facts.get("NoNewPrivs") == "1"
    yield inside(
        "cannot gain privileges", is_barred, "NoNewPrivs is 1", "the pod allows escalation"
    )
    is_read_only, has_ticks = facts.get("Root") == "ro", "Ticks" in facts
    yield all_of(
        "Pod clock has a read-only root filesystem, and still writes /data/ticks",
        inside("is read-only", is_read_only, "/ is mounted read-only", "/ is writable"),
        inside("writes", has_ticks, "", "nothing has been written"),
    )
    yield pod.keeps_commands("clock")
    paths = [each["hostPath"]["path"] for each in pod.spec.get("volumes", []) if "hostPath" in each]
    seen = f"it has a hostPath volume for {listed(paths)}" if paths else ""
    yield guard(Goal("Pod clock mounts no folder of the node's", not paths, seen))
    yield general(grants_nothing_new(cluster))


def _facts(cluster: Snapshot, pod: Pod) -> dict[str, str]:
    if not is_ready(pod.obj):
        return {}
    target = ("-n", cluster.namespace, pod.name, "-c", "clock")
    ran = cluster.kubectl("exec", *target, "--", "sh", "-c", LOOK_AROUND)
    lines = [line.split() for line in ran.output.splitlines()] if ran.succeeded else []
    return {words[0].rstrip(":"): words[1] for words in lines if len(words) > 1}
