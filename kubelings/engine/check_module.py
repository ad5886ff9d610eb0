"""Loading a course's Python file, by path."""

import importlib.util
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from kubelings.errors import BadFile


class CheckModule:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not self.path.is_file():
            raise BadFile(str(self.path), None, "is missing", "Every exercise needs its check.")
        try:
            self._module = _load(self.path, self.path.stat().st_mtime_ns)
        except Exception as error:
            raise self.blame(error) from error

    def optional(self, name: str) -> Callable[..., Any] | None:
        found = getattr(self._module, name, None)
        return found if callable(found) else None

    def function(self, name: str) -> Callable[..., Any]:
        if found := self.optional(name):
            return found
        raise BadFile(str(self.path), None, f"has no function `{name}`")

    def subclasses(self, base: type[Any]) -> list[type[Any]]:
        """Those that the file itself defines."""
        classes = (each for each in vars(self._module).values() if isinstance(each, type))
        own = (each for each in classes if each.__module__ == self._module.__name__)
        return [each for each in own if issubclass(each, base)]

    def blame(self, error: Exception) -> BadFile:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        return BadFile(str(self.path), line, f"{type(error).__name__}: {error}")


@cache
def _load(path: Path, modified: int) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"kubelings-check:{path.stem}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
