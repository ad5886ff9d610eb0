"""Taking kind's images out of one container engine, and putting them into another."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from kubelings.cluster.backend import OnStep, Step
from kubelings.cluster.kind import images
from kubelings.cluster.kind.engine import Engine
from kubelings.errors import EnvironmentFailed


def export(engine: Engine, names: list[str], platform: str, archive: Path, on_step: OnStep) -> None:
    architecture = "amd64" if platform.endswith("-64") else "arm64"
    with ExitStack() as afterwards:
        for name in names:
            on_step(Step(f"Getting {name} for {architecture}"))
            if architecture == engine.architecture:
                images.pull_missing(engine, [name])
            else:
                # The pull takes the name from the image that this machine's own cluster runs.
                afterwards.callback(_restore_tag, engine, name, _id_of(engine, name))
                images.pull(engine, name, f"--platform=linux/{architecture}")
        on_step(Step("Saving the images"))
        images.save(replace(engine, architecture=architecture), names, archive)


def load(engine: Engine, names: list[str], archive: Path) -> None:
    """All of them or, as far as the engine allows, none."""
    before = {name: _id_of(engine, name) for name in names}
    try:
        engine.run("load", "--input", archive, timeout=1800)
        if lacking := [name for name in names if not _id_of(engine, name)]:
            raise EnvironmentFailed(
                f"{engine.program} did not take {lacking[0]}.", "Check its free disk space."
            )
    except BaseException:
        for name, image_id in before.items():
            _restore_tag(engine, name, image_id)
        raise


def _id_of(engine: Engine, name: str) -> str:
    """Empty only if the engine lacks the image: any other failure must not lead to a removal."""
    try:
        return engine.run("image", "inspect", "--format={{.Id}}", "--", name).strip()
    except EnvironmentFailed as failure:
        if any(words in failure.cause.lower() for words in ("no such image", "image not known")):
            return ""
        raise


def _restore_tag(engine: Engine, name: str, image_id: str) -> None:
    if image_id:
        engine.succeeds("tag", "--", image_id, name)
    else:
        engine.succeeds("rmi", "--", name)
