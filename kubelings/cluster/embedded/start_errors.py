"""Why a kubelet cannot start an admitted pod: a missing volume, configuration or image."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase

from kubelings.cluster.versions import WORKLOAD_IMAGES
from kubelings.kube.objects import Obj, dig, is_terminating, name_of, namespace_of, uid_of

# From the kind, name and namespace of something that a pod refers to, to the object if it exists.
Lookup = Callable[[str, str, str], Obj | None]

# There is no registry to ask, so a scene declares what it lacks: this ConfigMap in kube-system
# has patterns, one a line, under `missing`, and exceptions to them under `present`.
IMAGE_DECLARATION = "kubelings-images"


def mount_failure(pod: Obj, lookup: Lookup) -> str | None:
    containers = [*pod["spec"].get("initContainers", []), *pod["spec"]["containers"]]
    used = {
        use["name"]
        for container in containers
        for use in [*container.get("volumeMounts", []), *container.get("volumeDevices", [])]
    }
    for volume in pod["spec"].get("volumes", []):
        if (name := volume["name"]) not in used:
            continue
        if error := _claim_error(pod, volume, lookup):
            return (
                f"Unable to attach or mount volumes: unmounted volumes=[{name}], "
                f"unattached volumes=[], failed to process volumes=[{name}]: {error}"
            )
        for problem in _volume_problems(volume, namespace_of(pod), lookup):
            return f'MountVolume.SetUp failed for volume "{name}" : {problem}'
    return None


def _claim_error(pod: Obj, volume: Obj, lookup: Lookup) -> str | None:
    if "ephemeral" in volume:
        name = f"{name_of(pod)}-{volume['name']}"
    elif not (name := dig(volume, "persistentVolumeClaim", "claimName")):
        return None
    if (claim := lookup("PersistentVolumeClaim", name, namespace_of(pod))) is None:
        cause = f'failed to fetch PVC from API server: persistentvolumeclaims "{name}" not found'
    elif is_terminating(claim):
        cause = "PVC is being deleted"
    elif dig(claim, "status", "phase") != "Bound":
        cause = "PVC is not bound"
    else:
        return None
    return f"error processing PVC {namespace_of(pod)}/{name}: {cause}"


def _volume_problems(volume: Obj, namespace: str, lookup: Lookup) -> Iterator[str]:
    for source in (volume, *dig(volume, "projected", "sources", default=[])):
        for field, kind, word in (
            ("configMap", "ConfigMap", "configmap references non-existent config key"),
            ("secret", "Secret", "references non-existent secret key"),
        ):
            reference = source.get(field)
            if not reference or reference.get("optional"):
                continue
            name = reference.get("name") or reference.get("secretName", "")
            if (found := lookup(kind, name, namespace)) is None:
                yield f'{kind.lower()} "{name}" not found'
                continue
            for item in reference.get("items", []):
                if item["key"] not in found.get("data", {}) | found.get("binaryData", {}):
                    yield f"{word}: {item['key']}"


def config_error(pod: Obj, container: Obj, lookup: Lookup) -> str | None:
    namespace = namespace_of(pod)
    sources = [*container.get("envFrom", [])]
    sources += [variable.get("valueFrom", {}) for variable in container.get("env", [])]
    for source in sources:
        for prefix, kind in (("configMap", "ConfigMap"), ("secret", "Secret")):
            reference = source.get(f"{prefix}Ref") or source.get(f"{prefix}KeyRef")
            if not reference or reference.get("optional"):
                continue
            name = reference.get("name", "")
            if (found := lookup(kind, name, namespace)) is None:
                return f'{kind.lower()} "{name}" not found'
            if "key" in reference and reference["key"] not in found.get("data", {}):
                return f"couldn't find key {reference['key']} in {kind} {namespace}/{name}"
    return _root_error(pod, container)


def _root_error(pod: Obj, container: Obj) -> str | None:
    security = pod["spec"].get("securityContext", {}) | container.get("securityContext", {})
    if not security.get("runAsNonRoot"):
        return None
    where = f'(pod: "{describe(pod)}", container: {container["name"]})'
    if security.get("runAsUser") == 0:
        return f"container's runAsUser breaks non-root policy {where}"
    # Only of the course's own images is it known that they run as root.
    if "runAsUser" not in security and container["image"] in WORKLOAD_IMAGES:
        return f"container has runAsNonRoot and image will run as root {where}"
    return None


def pull_failure(image: str, lookup: Lookup) -> str | None:
    declared = dig(lookup("ConfigMap", IMAGE_DECLARATION, "kube-system"), "data", default={})

    def is_listed(key: str) -> bool:
        spellings = (image, image.removeprefix("docker.io/").removeprefix("library/"))
        patterns = declared.get(key, "").split()
        return any(fnmatchcase(each, pattern) for pattern in patterns for each in spellings)

    reference = full_image_name(image)
    if reference.partition("/")[0].endswith(".invalid"):
        cause = "no such host"
    elif is_listed("missing") and not is_listed("present"):
        cause = f"{reference}: not found"
    else:
        return None
    return (
        f'failed to pull and unpack image "{reference}": '
        f'failed to resolve reference "{reference}": {cause}'
    )


def full_image_name(image: str) -> str:
    first, slash, _ = image.partition("/")
    if not slash:
        image = f"docker.io/library/{image}"
    elif "." not in first and ":" not in first and first != "localhost":
        image = f"docker.io/{image}"
    return image if ":" in image.rpartition("/")[2] else f"{image}:latest"


def describe(pod: Obj) -> str:
    """Name a pod as the kubelet's messages do."""
    return f"{name_of(pod)}_{namespace_of(pod)}({uid_of(pod)})"
