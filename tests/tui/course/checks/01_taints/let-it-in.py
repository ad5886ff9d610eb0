from kubelings.checking import Goal, guard


def symptom(cluster):
    return cluster.pod("trainer").unschedulable


def check(cluster):
    runs = bool(cluster.pod("trainer").runs_on("worker-2"))
    yield Goal("trainer runs on worker-2", runs, "it does" if runs else "it does not")
    is_tainted = bool(cluster.node("worker-2").has_taint("workload=gpu:NoSchedule"))
    yield guard(Goal("worker-2 stays tainted", is_tainted, "" if is_tainted else "it is not"))
