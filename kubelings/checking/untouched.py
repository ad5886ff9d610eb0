"""A guard for bystanders: workloads that the learner is asked to leave alone."""

from kubelings.checking.goals import Goal, all_of, guard
from kubelings.checking.workloads import Workload
from kubelings.kube.objects import dig


def is_left_alone(workload: Workload) -> Goal:
    """The same object, with the same pod spec, pod labels and number of replicas."""
    wanted, before = (dig(obj, "spec", "replicas") for obj in (workload.obj, workload.original))
    return all_of(
        f"{workload.kind} {workload.name} is left as it was",
        workload.keeps("pod spec"),
        workload.keeps_labels(),
        workload.is_original(),
        guard(workload.goal("keeps its replicas", wanted == before, f"it now wants {wanted}")),
    )
