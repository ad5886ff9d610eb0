"""Plain readings of the containers in a pod, or in a controller's template."""

from kubelings.kube.objects import Obj, dig

_STATUS_LISTS = ("initContainerStatuses", "containerStatuses", "ephemeralContainerStatuses")


def pod_spec_of(obj: Obj) -> Obj:
    """The spec of a pod, or of the template in a controller or a CronJob."""
    spec: Obj = dig(obj, "spec", "jobTemplate", "spec") or obj.get("spec", {})
    return dict(dig(spec, "template", "spec", default=spec))


def container_of(obj: Obj, name: str) -> Obj:
    """A container or init container of a pod or a controller; empty if there is none."""
    spec = pod_spec_of(obj)
    containers: list[Obj] = [*spec.get("initContainers", []), *spec.get("containers", [])]
    return next((each for each in containers if each["name"] == name), {})


def container_status_of(pod: Obj, container: str) -> Obj:
    """The status of any sort of container; empty if it has none yet."""
    statuses: list[Obj] = [
        each for field in _STATUS_LISTS for each in dig(pod, "status", field, default=[])
    ]
    return next((each for each in statuses if each["name"] == container), {})


def restarts_of(pod: Obj, container: str) -> int:
    """How often the container has been restarted."""
    return int(container_status_of(pod, container).get("restartCount", 0))


def has_run(pod: Obj, container: str) -> bool:
    """Whether the container has ever been started."""
    return bool(container_status_of(pod, container).get("containerID"))


def short_image(image: str) -> str:
    """An image's name without the parts that a bare name implies."""
    return image.removeprefix("docker.io/").removeprefix("library/")


def images_of(obj: Obj) -> list[str]:
    """The short image of each container, init containers apart."""
    return [short_image(each["image"]) for each in pod_spec_of(obj).get("containers", [])]


def variables_of(obj: Obj, container: str) -> dict[str, str]:
    """The variables under a container's `env`. One that is taken from elsewhere is empty."""
    return {
        each["name"]: each.get("value", "") for each in container_of(obj, container).get("env", [])
    }


def has_same_commands(obj: Obj, model: Obj, *containers: str) -> bool:
    """Whether the containers have the image, command and arguments that they have in the model."""
    return all(
        container_of(obj, name).get(field) == container_of(model, name).get(field)
        for name in containers
        for field in ("image", "command", "args")
    )
