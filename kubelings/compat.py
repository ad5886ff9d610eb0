"""Keeps the imports of courses written for release 0.1 working.

A course should import `kubelings.checking` alone. Older ones also import the paths below, so this
import hook serves each of their names from wherever it is now.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# Each released module, and the modules that now hold the names that it lacks.
MOVED: dict[str, tuple[str, ...]] = {
    "kubelings.checking.goals": ("kubelings.engine.report",),
    "kubelings.checking.probes": (),
    "kubelings.checking.snapshot": (),
    "kubelings.placement.fit": (),
    "kubelings.runner": (),
    "kubelings.runner.stage": ("kubelings.engine.scene_builder",),
    "kubelings.runner.waiting": ("kubelings.kube.waiting",),
}
RENAMED = {
    "Memory": "InitialState",
    "Ran": "CommandResult",
    "Stage": "SceneBuilder",
    "World": "ClusterState",
    "comes_true": "wait_for",
    "despite_conflicts": "retry_on_conflict",
    "persistently": "retry",
}


class _Loader(SourceFileLoader):
    """Runs the module's source, if it still has any, and adds the names that have left it."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)

        def find(name: str) -> object:
            current = RENAMED.get(name, name)
            homes = () if name.startswith("__") else MOVED[self.name]
            for home in (module, *map(import_module, homes)):
                if current in vars(home):
                    return vars(home)[current]
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = find


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin):
            spec = ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(name, spec.origin or "")
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
