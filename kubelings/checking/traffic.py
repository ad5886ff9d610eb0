"""Real requests, sent from a BusyBox pod. Only for exercises that need containers."""

from kubelings.checking.goals import Goal, all_of, guard
from kubelings.checking.pod_facts import is_ready
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Pod, Workload
from kubelings.kube.objects import name_of

# Side by side, so that addresses which do not answer cost one timeout between them.
_FETCH_EACH = 'for url; do echo "$url $(wget -qO- -T 2 "$url" 2>&1 | head -n 1)" & done; wait'


def fetch(cluster: Snapshot, client: Pod, *urls: str) -> dict[str, str]:
    """For each URL, the first line of the page, or of the reason that there was none."""
    if not is_ready(client.obj):
        return dict.fromkeys(urls, f"pod {client.name} is not running")
    target = ("-n", client.namespace, client.name)
    ran = cluster.kubectl("exec", *target, "--", "sh", "-c", _FETCH_EACH, "sh", *urls)
    lines = (line.partition(" ") for line in ran.output.splitlines())
    replies = {url: reply for url, _, reply in lines}
    return {url: replies.get(url) or "no answer" for url in urls}


def is_from(reply: str, server: Workload) -> bool:
    """For servers that sign their pages with the name of their pod."""
    return any(name_of(pod) in reply.split() for pod in server.pods)


def client_is_there(client: Pod) -> Goal:
    """A guard for the pod that requests are sent from."""
    text = f"Pod {client.name} is left running"
    return guard(all_of(text, client.is_running(), client.keeps("image", "containers", 0, "image")))
