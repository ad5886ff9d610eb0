"""The life of one admitted pod on a simulated node, and the status that reports it."""

from collections.abc import Iterator

from kubelings.cluster.embedded.addresses import node_address
from kubelings.cluster.embedded.containers import ContainerSlot, Services
from kubelings.cluster.embedded.obstacles import mount_failure
from kubelings.kube.objects import Obj, condition_of, dig, is_terminating, timestamp

_STATUS_FIELDS = {"initContainers": "initContainerStatuses", "containers": "containerStatuses"}


class PodRun:
    def __init__(self, pod: Obj, address: str, services: Services) -> None:
        self.address = address
        self.slots: dict[str, ContainerSlot] = {}
        self._services = services
        self._has_sandbox = bool(dig(pod, "status", "podIP"))
        self._mount_failure: str | None = None
        self._start_time = dig(pod, "status", "startTime") or timestamp()
        for group, field in _STATUS_FIELDS.items():
            reported = {each["name"]: each for each in dig(pod, "status", field, default=[])}
            for spec in pod["spec"].get(group, []):
                name = spec["name"]
                slot = self.slots[name] = ContainerSlot(
                    name, group, services, reported.get(name, {})
                )
                if pod["spec"].get("initContainers") and name not in reported:
                    slot.state = {"waiting": {"reason": "PodInitializing"}}

    def advance(self, pod: Obj) -> None:
        if not self._has_sandbox and not self._mount_volumes(pod):
            return
        self._has_sandbox = True
        for spec in pod["spec"].get("initContainers", []):
            slot = self.slots[spec["name"]]
            if _is_sidecar(spec):
                slot.advance(pod, spec)
            elif not slot.has_succeeded:
                slot.advance(pod, spec)
                slot.finish()
            if not self._is_past(spec):
                return
        for spec in pod["spec"]["containers"]:
            self.slots[spec["name"]].advance(pod, spec)

    def stop(self, pod: Obj) -> None:
        for slot in self.slots.values():
            slot.stop(pod)
        self._has_sandbox = False

    def lose(self) -> None:
        for slot in self.slots.values():
            slot.lose()

    def status(self, pod: Obj) -> Obj:
        host = node_address(pod["spec"]["nodeName"])
        status: Obj = {
            "phase": self._phase(pod),
            "conditions": [_stamped(pod, condition) for condition in self._conditions(pod)],
            "hostIP": host,
            "hostIPs": [{"ip": host}],
            "startTime": self._start_time,
            "observedGeneration": pod["metadata"].get("generation", 1),
        }
        if self._has_sandbox:
            status |= {"podIP": self.address, "podIPs": [{"ip": self.address}]}
        for group, field in _STATUS_FIELDS.items():
            if specs := pod["spec"].get(group):
                status[field] = [self._container_status(group, spec) for spec in specs]
        return status

    def _container_status(self, group: str, spec: Obj) -> Obj:
        status = self.slots[spec["name"]].status(spec)
        if group == "initContainers" and not _is_sidecar(spec):
            status["ready"] = self._is_past(spec)
        return status

    def _mount_volumes(self, pod: Obj) -> bool:
        failure = mount_failure(pod, self._services.lookup)
        if failure and failure != self._mount_failure:
            self._services.events.warning(pod, "FailedMount", failure)
        self._mount_failure = failure
        return failure is None

    def _is_past(self, init_spec: Obj) -> bool:
        slot = self.slots[init_spec["name"]]
        return slot.has_succeeded or (_is_sidecar(init_spec) and slot.running is not None)

    def _phase(self, pod: Obj) -> str:
        slots = [self.slots[spec["name"]] for spec in pod["spec"]["containers"]]
        if is_terminating(pod):
            return "Succeeded" if all(slot.has_succeeded for slot in slots) else "Failed"
        has_run = dig(pod, "status", "phase") == "Running" or all(slot.last_run for slot in slots)
        return "Running" if has_run else "Pending"

    def _conditions(self, pod: Obj) -> Iterator[Obj]:
        inits = pod["spec"].get("initContainers", [])
        incomplete = [spec["name"] for spec in inits if not self._is_past(spec)]
        serving = [*filter(_is_sidecar, inits), *pod["spec"]["containers"]]
        unready = [spec["name"] for spec in serving if not self.slots[spec["name"]].is_ready]
        not_ready = _blame("ContainersNotReady", "containers with unready status", unready)
        if is_terminating(pod):
            reason = "PodCompleted" if self._phase(pod) == "Succeeded" else "PodFailed"
            not_ready = {"status": "False", "reason": reason}
        yield {"type": "PodReadyToStartContainers", "status": str(self._has_sandbox)}
        yield {"type": "Initialized", "status": "True"} | _blame(
            "ContainersNotInitialized", "containers with incomplete status", incomplete
        )
        yield {"type": "Ready", "status": "True"} | (not_ready or _closed_gates(pod))
        yield {"type": "ContainersReady", "status": "True"} | not_ready
        yield {"type": "PodScheduled", "status": "True"}


def _is_sidecar(init_spec: Obj) -> bool:
    return init_spec.get("restartPolicy") == "Always"


def _blame(reason: str, what: str, names: list[str]) -> Obj:
    message = f"{what}: [{' '.join(names)}]"
    return {"status": "False", "reason": reason, "message": message} if names else {}


def _closed_gates(pod: Obj) -> Obj:
    complaints = []
    for gate in pod["spec"].get("readinessGates", []):
        kind = gate["conditionType"]
        if not (condition := condition_of(pod, kind)):
            complaints.append(
                f'corresponding condition of pod readiness gate "{kind}" does not exist.'
            )
        elif condition["status"] != "True":
            complaints.append(
                f'the status of pod readiness gate "{kind}" is not "True", '
                f"but {condition['status']}"
            )
    closed = {"status": "False", "reason": "ReadinessGatesNotReady"}
    return closed | {"message": ", ".join(complaints)} if complaints else {}


def _stamped(pod: Obj, condition: Obj) -> Obj:
    before = condition_of(pod, condition["type"])
    is_unchanged = before.get("status") == condition["status"]
    return condition | {
        "lastProbeTime": None,
        "lastTransitionTime": before.get("lastTransitionTime") if is_unchanged else timestamp(),
        "observedGeneration": pod["metadata"].get("generation", 1),
    }
