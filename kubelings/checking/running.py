"""Goals about what containers run and how that went: programs, logs, restarts and Jobs."""

from kubelings.checking.goals import Goal, guard, listed
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Controller, Workload
from kubelings.cluster.backend import NAMESPACE
from kubelings.kube.objects import Obj, condition_of, dig, name_of, namespace_of, owner_uids, uid_of

_PROGRAM = ("image", "command", "args")
_STATUS_LISTS = ("initContainerStatuses", "containerStatuses", "ephemeralContainerStatuses")


class Job(Controller):
    def __init__(self, cluster: Snapshot, name: str, namespace: str = NAMESPACE) -> None:
        super().__init__(cluster, "Job", name, namespace)

    @property
    def pods(self) -> list[Obj]:
        """Finished pods count, since finishing is what a Job is for."""
        return owned_by(self._cluster, self.obj, "Pod")

    def is_complete(self) -> Goal:
        is_met = condition_of(self.obj, "Complete").get("status") == "True"
        return self.goal("is complete", is_met, "it is" if is_met else "not so far")


def owned_by(cluster: Snapshot, owner: Obj, kind: str) -> list[Obj]:
    candidates = cluster.all(kind, namespace_of(owner))
    return [obj for obj in candidates if uid_of(owner) in owner_uids(obj)]


def pod_spec_of(obj: Obj) -> Obj:
    """Of a pod, or of the template in a controller or a CronJob."""
    spec: Obj = dig(obj, "spec", "jobTemplate", "spec") or obj.get("spec", {})
    return dict(dig(spec, "template", "spec", default=spec))


def container_of(obj: Obj, name: str) -> Obj:
    """Whether it is an init container or not; empty if there is none."""
    spec = pod_spec_of(obj)
    containers: list[Obj] = [*spec.get("initContainers", []), *spec.get("containers", [])]
    return next((each for each in containers if each["name"] == name), {})


def status_of(pod: Obj, container: str) -> Obj:
    statuses: list[Obj] = [
        each for field in _STATUS_LISTS for each in dig(pod, "status", field, default=[])
    ]
    return next((each for each in statuses if each["name"] == container), {})


def restarts_of(pod: Obj, container: str) -> int:
    return int(status_of(pod, container).get("restartCount", 0))


def has_run(pod: Obj, container: str) -> bool:
    return bool(status_of(pod, container).get("containerID"))


def log_of(cluster: Snapshot, pod: Obj, container: str) -> str:
    """Of the container's latest run; empty if there has been none."""
    if not has_run(pod, container):
        return ""
    ran = cluster.kubectl("logs", "-n", namespace_of(pod), name_of(pod), "-c", container)
    return ran.output if ran.succeeded else ""


def runs_the_same(obj: Obj, model: Obj, *containers: str) -> bool:
    """The containers have the image, command and arguments that they have in the model."""
    return all(
        container_of(obj, name).get(field) == container_of(model, name).get(field)
        for name in containers
        for field in _PROGRAM
    )


def keeps_programs(workload: Workload, *containers: str) -> Goal:
    """A guard: these containers are still there, and run what they ran at the start."""
    changed = [
        name for name in containers if not runs_the_same(workload.obj, workload.original, name)
    ]
    claim = "keeps its image and command"
    if len(containers) > 1:
        claim = "keeps its containers' images and commands"
    seen = f"changed or removed: {listed(changed)}" if changed else "unchanged"
    return guard(workload.goal(claim, not changed, seen))
