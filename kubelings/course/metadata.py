"""The schema of `exercise.yaml`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import yaml

from kubelings.course.exams import DOMAINS, THEMES
from kubelings.errors import BadFile, did_you_mean

CONTAINERS = "containers"
_FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_Problem = tuple[list[str | int], str]


@dataclass(frozen=True)
class Metadata:
    title: str
    order: int
    needs: list[str] = field(default_factory=list)
    tracks: list[str] = field(default_factory=list)
    exams: dict[str, str] = field(default_factory=dict)
    unapplied: list[str] = field(default_factory=list)  # YAML files that a save does not apply.
    hold: float = 0.5  # Seconds for which a pass must last.


_SHAPES: dict[str, tuple[Any, str]] = {
    "title": (str, "text"),
    "order": (int, "a whole number"),
    "needs": (list, "a list"),
    "tracks": (list, "a list"),
    "exams": (dict, "a mapping from exam to domain"),
    "unapplied": (list, "a list of file names"),
    "hold": (int | float, "a number of seconds"),
}


def read_metadata(path: Path) -> Metadata:
    """Every `list` reads all of these, so the careful parser is used only to place an error."""
    try:
        value = yaml.load(path.read_bytes(), _FAST_LOADER)
        if isinstance(value, dict) and not any(_problems(value, path)):
            return Metadata(**value)
    except (OSError, yaml.YAMLError):
        pass
    from kubelings.course.yaml_files import read_documents

    documents = read_documents(path)
    if len(documents) != 1 or not isinstance(documents[0].value, dict):
        raise BadFile(str(path), 1, "must be one mapping, with at least title and order")
    for where, problem in _problems(documents[0].value, path):
        raise documents[0].error(where, problem)
    return Metadata(**documents[0].value)


def _problems(value: Mapping[str, Any], path: Path) -> Iterator[_Problem]:
    for key, given in value.items():
        if key not in _SHAPES:
            known = [each.name for each in fields(Metadata)]
            yield [key], f'unknown field "{key}". {did_you_mean(str(key), known)}'
        elif not isinstance(given, _SHAPES[key][0]) or isinstance(given, bool):
            yield [key], f"{key} must be {_SHAPES[key][1]}"
    for key in ("title", "order"):
        if value.get(key, "") == "":
            yield [key], f"{key} is missing"
    for key, allowed in (("needs", [CONTAINERS]), ("tracks", THEMES)):
        for index, given in enumerate(value.get(key, [])):
            if given not in allowed:
                yield [key, index], f'"{given}" is not one of: {", ".join(allowed)}'
    for exam, domain in value.get("exams", {}).items():
        if exam not in DOMAINS:
            yield ["exams", exam], f'"{exam}" is not one of: {", ".join(DOMAINS)}'
        elif str(domain) not in DOMAINS[exam]:
            yield ["exams", exam], f'"{domain}" is not one of: {", ".join(DOMAINS[exam])}'
    for index, name in enumerate(value.get("unapplied", [])):
        if not (path.parent / "files" / str(name)).is_file():
            yield ["unapplied", index], f"there is no files/{name}"
    if not 0 < value.get("hold", 1) <= 60:
        yield ["hold"], "hold must be above 0 and at most 60"
