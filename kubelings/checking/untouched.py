"""Guards for bystanders: workloads that the learner is asked to leave alone."""

from kubelings.checking.goals import Goal, all_of, guard, listed
from kubelings.checking.workloads import Pod, Workload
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


def keep_their_room(*pods: Pod) -> Goal:
    """A guard: these bystanders have not been stopped, replaced or shrunk to make room."""
    names = listed(pod.name for pod in pods)
    text = f"Pod {names} is left alone" if len(pods) == 1 else f"Pods {names} are left alone"
    goals = [
        Goal(text, each.met, "unchanged" if each else f"{pod.name}: {each.detail}")
        for pod in pods
        for each in (pod.is_original(), pod.keeps_requests(), pod.is_running())
    ]
    return guard(all_of(text, *goals))
