"""The node image and the course's images: pulling, saving and finding them."""

import os
from collections.abc import Iterable
from pathlib import Path

from kubelings.cluster.kind.engine import Engine, ProgramFailed
from kubelings.cluster.versions import NODE_DIGEST, NODE_IMAGE, WORKLOAD_IMAGES
from kubelings.errors import EnvironmentFailed

# Podman needs the whole name.
FULL_NAMES = tuple(f"docker.io/library/{image}" for image in WORKLOAD_IMAGES)


def full_name(image: str) -> str:
    """Spell out the registry and the tag, as Podman needs them and containerd lists them."""
    first, slash, _ = image.partition("/")
    if not slash or not ("." in first or ":" in first or first == "localhost"):
        image = f"docker.io/{image}"
    if image.startswith("docker.io/") and image.count("/") == 1:
        image = image.replace("/", "/library/")
    return image if ":" in image.rpartition("/")[2] else f"{image}:latest"


def node_image() -> str:
    return os.environ.get("KUBELINGS_NODE_IMAGE") or NODE_IMAGE


def pull(engine: Engine, image: str, *options: str) -> None:
    """The node image comes by digest. It is then known by its tag, since `save` drops digests."""
    if image != NODE_IMAGE:
        engine.run("pull", *options, image, timeout=1800)
        return
    pinned = f"{image.rpartition(':')[0]}@{NODE_DIGEST}"
    try:
        printed = engine.run("pull", *options, pinned, timeout=1800)
    except ProgramFailed as failure:
        if "cannot overwrite digest" not in failure.output:
            raise
        # Docker's classic store lets a digest name only one platform's image at a time.
        engine.run("rmi", pinned)
        printed = engine.run("pull", *options, pinned, timeout=1800)
    # Podman lets it name several, and prints the id of the one that it pulled.
    image_id = printed.strip() if engine.program == "podman" else ""
    engine.run("tag", image_id or pinned, image)


def pull_missing(engine: Engine, images: Iterable[str]) -> None:
    for image in images:
        if engine.succeeds("image", "inspect", image):
            continue
        try:
            pull(engine, image)
        except EnvironmentFailed as failure:
            raise EnvironmentFailed(
                f"Could not pull {image}. {failure.cause}",
                "Check the network, load a kit with `kubelings bundle load`, or do without "
                "containers: `kubelings init --backend embedded`.",
            ) from None


def lacks_images(engine: Engine, container: str, names: Iterable[str]) -> bool:
    present = engine.run("exec", container, "ctr", "--namespace=k8s.io", "images", "list", "-q")
    return not set(names) <= set(present.split())


def save(engine: Engine, images: Iterable[str], archive: Path) -> None:
    """Docker's containerd store saves an index of platforms that it lacks unless one is named."""
    saving = ["save", "--output", str(archive)]
    if engine.program == "podman":
        engine.run(*saving, "--multi-image-archive", *images, timeout=600)
    elif not engine.succeeds(
        *saving, f"--platform=linux/{engine.architecture}", *images, timeout=600
    ):
        engine.run(*saving, *images, timeout=600)
