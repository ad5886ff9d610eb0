"""Turning the API server's refusal of an object into a file, a line and a cause."""

import re
from collections.abc import Iterator
from typing import Any

from kubelings.course.yaml_files import Document
from kubelings.errors import BadFile
from kubelings.kube.api import ApiError, UnknownKind
from kubelings.kube.objects import name_of

Path = list[str | int]

_UNKNOWN_FIELD = re.compile(r'unknown field "([^"]+)"')
_WRONG_TYPE = re.compile(r"cannot unmarshal (\w+).*? into Go struct field \w*\.(\S+) of type (\S+)")
_FIELD_PATH = re.compile(r"\.?\b((?:spec|metadata|data|target)(?:\.\w+|\[[^\]]*\])+)")
_STEP = re.compile(r"\[([^\]]*)\]|([^.\[\]]+)")
_FOUND: dict[str, Any] = {
    "number": int | float,
    "string": str,
    "bool": bool,
    "array": list,
    "object": dict,
}
_SHAPES = {"bool": "true or false", "array": "a list", "object": "named fields", "string": "text"}


def explain_refusal(document: Document, refusal: ApiError) -> BadFile:
    cause = refusal.cause
    if isinstance(refusal, UnknownKind):
        return document.error(["kind"], cause, "`kubectl api-resources` lists kinds and versions.")
    if unknown := _UNKNOWN_FIELD.search(cause):
        path = _parse_path(unknown[1])
        above = [document.value["kind"].lower(), *(s for s in path[:-1] if isinstance(s, str))]
        advice = f"Check its spelling and indentation: `kubectl explain {'.'.join(above)}`."
        return document.error(path, unknown[0], advice)
    if wrong := _WRONG_TYPE.search(cause):
        return _explain_type(document, *wrong.groups())
    if refusal.code == 422 and refusal.causes and refusal.causes[0].get("field"):
        problems = (f"{each.get('field')}: {each.get('message')}" for each in refusal.causes[:3])
        first_lines = "; ".join(problem.partition("\n")[0] for problem in problems)
        return document.error(_parse_path(refusal.causes[0]["field"]), first_lines)
    if "quantit" in cause:
        return document.error(_bad_quantity(document.value), cause.rpartition("as a ")[2])
    if refusal.code == 404 and name_of(document.value) in cause:
        return document.error(["metadata", "name"], cause)
    if refusal.code == 404:
        return document.error(["metadata", "namespace"], cause)
    mentioned = _FIELD_PATH.search(cause)
    return document.error(_parse_path(mentioned[1]) if mentioned else [], cause)


def _explain_type(document: Document, found: str, field: str, wanted: str) -> BadFile:
    """Go's path leaves out list positions and map keys, so the value is searched for."""
    steps = [step for step in field.split(".") if not step[:1].isupper()]
    candidates = [
        path
        for path, value in _walk(document.value, [])
        if [step for step in path if isinstance(step, str)][: len(steps)] == steps
        and isinstance(value, _FOUND.get(found, object))
    ]
    if wanted.startswith("[]"):
        needed = "a list"
    elif re.match("u?int|float", wanted):
        needed = "a number"
    else:
        needed = _SHAPES.get(wanted, "text" if found in ("number", "bool") else "named fields")
    problem = f"{'.'.join(steps)} needs {needed}, not {_SHAPES.get(found, 'a number')}"
    advice = "Put the value in quotes." if needed == "text" and found in ("number", "bool") else ""
    return document.error(candidates[0] if candidates else steps, problem, advice)


def _bad_quantity(obj: Any) -> Path:
    from kubelings.kube.quantity import parse_quantity

    for path, value in _walk(obj, []):
        if path[-2:-1] in (["requests"], ["limits"], ["capacity"], ["hard"], ["overhead"]):
            try:
                parse_quantity(str(value))
            except ValueError:
                return path
    return []


def _walk(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    yield path, value
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(child, [*path, step])


def _parse_path(text: str) -> Path:
    steps = (bracketed or plain for bracketed, plain in _STEP.findall(text))
    return [int(step) if step.isdecimal() else step for step in steps]
