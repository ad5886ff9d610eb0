from kubelings.checking import Goal


def symptom(cluster):
    return bool(cluster.pod("squatter").runs_on("worker-1"))


def check(cluster):
    is_tainted = bool(cluster.node("worker-1").has_taint("closed=yes:NoExecute"))
    yield Goal("worker-1 is closed", is_tainted, "it is" if is_tainted else "it is open")
    is_gone = not cluster.get("Pod", "squatter")
    yield Goal("squatter is gone", is_gone, "it is" if is_gone else "it is still there")
