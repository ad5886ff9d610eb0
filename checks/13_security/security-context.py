"""Judged by what the kernel says inside the container."""

from collections.abc import Iterator

from kubelings.checking import Goal, Pod, Snapshot, container_of, dig, is_ready, state_of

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
    yield inside("runs as user 10001", user == "10001", "it does", f"it runs as user {user}")
    yield inside(
        "can hold no capabilities", set(bounds) == {"0"}, "CapBnd is 0", f"CapBnd is {bounds}"
    )
    # A node that is itself a container may pass the flag down, so the pod must also ask for it.
    asked = dig(container_of(pod.obj, "clock"), "securityContext", "allowPrivilegeEscalation")
    is_held = asked is False and facts.get("NoNewPrivs") == "1"
    yield inside("cannot gain privileges", is_held, "it cannot", "the pod does not rule it out")
    is_read_only, has_ticks = facts.get("Root") == "ro", "Ticks" in facts
    yield inside("has a read-only root filesystem", is_read_only, "it has", "it is writable")
    yield inside("runs, and writes /data/ticks", has_ticks, "it does", "nothing has been written")
    yield pod.keeps_commands("clock")


def _facts(cluster: Snapshot, pod: Pod) -> dict[str, str]:
    if not is_ready(pod.obj):
        return {}
    target = ("-n", cluster.namespace, pod.name, "-c", "clock")
    ran = cluster.kubectl("exec", *target, "--", "sh", "-c", LOOK_AROUND)
    lines = [line.split() for line in ran.output.splitlines()] if ran.succeeded else []
    return {words[0].rstrip(":"): words[1] for words in lines if len(words) > 1}
