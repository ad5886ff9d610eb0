from kubelings.checking import Goal


def symptom(cluster):
    return cluster.pod("trainer").unschedulable


def check(cluster):
    runs = bool(cluster.pod("trainer").runs_on("worker-2"))
    yield Goal("trainer runs on worker-2", runs, "it does" if runs else "it does not")
