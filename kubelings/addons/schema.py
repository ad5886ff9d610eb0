"""The schemas of `addon.yaml` and of the options of an `addon` step."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from kubelings.cluster.backend import NAMESPACE
from kubelings.course.metadata import ImageName, Name
from kubelings.course.schema import Schema

ADDON_FILE = "addon.yaml"

_Module = Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$")]
_Manifests = Annotated[tuple[str, ...], Meta(description="Files in the folder, applied in order.")]


class ReadyCheck(Schema, frozen=True, rename="camel"):
    """An object to wait for: until it has the condition or, with none, exists and is rolled out."""

    kind: str
    name: str
    namespace: str = NAMESPACE
    api_version: str = ""
    condition: str = ""


class Needs(Schema, frozen=True):
    """What must be there before an add-on is installed."""

    containers: Annotated[bool, Meta(description="It is of no use unless its pods run.")] = False
    addons: Annotated[tuple[Name, ...], Meta(description="These are installed first.")] = ()


class StepSpec(Schema, frozen=True):
    """A scene step that applies manifests, with each `${option}` in their values filled in."""

    manifests: _Manifests
    options: Annotated[dict[str, str], Meta(description="Each option's default.")] = field(
        default_factory=dict
    )
    ready: tuple[ReadyCheck, ...] = ()


class AddonSpec(Schema, frozen=True):
    """An add-on's `addon.yaml`. The add-on is named after its folder."""

    version: Literal[1]
    description: str = ""
    needs: Needs = Needs()
    images: Annotated[tuple[ImageName, ...], Meta(description="Every image that it runs.")] = ()
    manifests: _Manifests = ()
    programs: Annotated[
        dict[Name, _Module], Meta(description="Python modules for containers with `program: NAME`.")
    ] = field(default_factory=dict)
    ready: tuple[ReadyCheck, ...] = ()
    timeout: Annotated[float, Meta(gt=0, le=1800, description="Seconds to wait for it.")] = 120
    steps: Annotated[
        dict[str, StepSpec], Meta(description="Scene steps, each named ADDON or ADDON.WORD.")
    ] = field(default_factory=dict)
    installer: Annotated[str, Meta(description="MODULE:CLASS. For built-in add-ons only.")] = ""


class AddonOptions(Schema, frozen=True, rename="kebab"):
    """The options of an `addon` step. An add-on with an installer may take more."""

    name: str


def names_from(choices: Collection[str]) -> Any:
    """Make the type of an option that takes one of these names, a list of them, or `all`."""
    literal: Any = Literal
    return literal[(*choices, "all")] | list[literal[(*choices,)]]


def expand_names(given: str | list[str], choices: Collection[str]) -> list[str]:
    """Turn the value of such an option into a list."""
    if isinstance(given, str):
        return list(choices) if given == "all" else [given]
    return list(dict.fromkeys(given))
