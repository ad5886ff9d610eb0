"""The course's three images: pulled once by the engine, then loaded into the nodes."""

from collections.abc import Iterable
from pathlib import Path

from kubelings.cluster.backend import IMAGES
from kubelings.cluster.kind.engine import Engine
from kubelings.errors import EnvironmentFailed

# Podman needs the whole name.
FULL_NAMES = tuple(f"docker.io/library/{image}" for image in IMAGES)


def pull_missing(engine: Engine, images: Iterable[str]) -> None:
    for image in images:
        if engine.succeeds("image", "inspect", image):
            continue
        try:
            engine.run("pull", image, timeout=1800)
        except EnvironmentFailed as failure:
            raise EnvironmentFailed(
                f"Could not pull {image}. {failure.cause}",
                "Check the network, load a kit with `kubelings bundle load`, or do without "
                "containers: `kubelings init --backend embedded`.",
            ) from None


def lacks_images(engine: Engine, container: str) -> bool:
    present = engine.run("exec", container, "ctr", "--namespace=k8s.io", "images", "list", "-q")
    return not set(FULL_NAMES) <= set(present.split())


def save(engine: Engine, images: Iterable[str], archive: Path) -> None:
    """Docker's containerd store saves an index of platforms that it lacks unless one is named."""
    saving = ["save", "--output", str(archive)]
    if engine.program == "podman":
        engine.run(*saving, "--multi-image-archive", *images, timeout=600)
    elif not engine.succeeds(
        *saving, f"--platform=linux/{engine.architecture}", *images, timeout=600
    ):
        engine.run(*saving, *images, timeout=600)
