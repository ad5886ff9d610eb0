"""Finds the scene steps that are not the engine's own."""

import pkgutil
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from kubelings.course.yaml_files import Document
from kubelings.errors import did_you_mean

if TYPE_CHECKING:
    from kubelings.engine.scene_builder import SceneBuilder

# Called with the step's document and its name, under which its options stand.
StepHandler = Callable[["SceneBuilder", Document, str], None]

# Functions from a builder and a wanted step's name to handlers by name. They are named as entry
# points are, since they live in higher layers, and most scenes need none of them.
_PROVIDERS = ("kubelings.addons.steps:scene_steps",)


def run_registered_step(
    builder: "SceneBuilder", step: Document, name: str, engine_steps: Iterable[str]
) -> None:
    """Run the step of that name, or suggest the nearest name, the engine's own included."""
    handlers: dict[str, StepHandler] = {}
    for provider in _PROVIDERS:
        handlers |= pkgutil.resolve_name(provider)(builder, name)
    if name not in handlers:
        advice = did_you_mean(name, [*engine_steps, *handlers])
        raise step.error([name], f'unknown step "{name}"', advice)
    handlers[name](builder, step, name)
