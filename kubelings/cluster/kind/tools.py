"""kind and kubectl: those on PATH if their versions are usable, else fetched."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from kubelings.cluster.backend import KUBERNETES_VERSION, OnStep
from kubelings.cluster.kind.engine import run_program
from kubelings.cluster.programs import CLIENT, KIND, Package, provide, supplied
from kubelings.errors import EnvironmentFailed

Version = tuple[int, int]


def find_tools(on_step: OnStep) -> dict[str, Path]:
    oldest_kind, cluster = _version(KIND.version), _version(KUBERNETES_VERSION)

    def is_within_skew(client: Version) -> bool:
        return client[0] == cluster[0] and abs(client[1] - cluster[1]) <= 1

    return _find(KIND, ["version"], lambda found: found >= oldest_kind, on_step) | _find(
        CLIENT, ["version", "--client"], is_within_skew, on_step
    )


def _find(
    package: Package, ask: list[str], is_usable: Callable[[Version], bool], on_step: OnStep
) -> dict[str, Path]:
    (name,) = package.programs
    if not supplied(package) and (path := shutil.which(name)):
        try:
            # Without this, kubectl would look at the user's own kubeconfig.
            said = run_program([path, *ask], 20, {"KUBECONFIG": "/dev/null"})
        except EnvironmentFailed:
            said = ""
        if is_usable(_version(said)):
            # Our own link may be on PATH. Any other link may need its name, as a snap's does.
            is_ours = ".kubelings" in Path(path).parts
            return {name: Path(path).resolve() if is_ours else Path(path).absolute()}
    return provide(package, on_step)


def _version(text: str) -> Version:
    found = re.search(r"(\d+)\.(\d+)\.\d+", text)
    return (int(found[1]), int(found[2])) if found else (0, 0)
