"""Converting YAML that people write into msgspec structs, with errors that point at the line."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml
from msgspec import inspect

from kubelings.course.yaml_files import Document, read_bytes, read_documents
from kubelings.errors import BadFile, did_you_mean

T = TypeVar("T")
_Steps = list[str | int]
_FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MESSAGE = re.compile(r"(?P<problem>.*?)(?: - at (?P<key>`key` in )?`\$(?P<path>[^`]*)`)?", re.S)
_STEP = re.compile(r"\[(\d+)\]|\.([^.\[]+)|\[\.\.\.\]")
_TYPE_NAMES = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a mapping",
    "null": "nothing",
}


class Schema(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of what people write by hand, where an unknown field is a typing mistake.

    A `ValueError` from `__post_init__` is reported at the mapping's line.
    """


def convert(document: Document, schema: type[T], *path: str | int) -> T:
    """Convert a document, or its part at a path. Raises `BadFile` if it does not fit."""
    part = document.part(*path)
    try:
        return msgspec.convert(part.value, schema)
    except msgspec.ValidationError as error:
        # A file of a later version is refused for that, and not for the fields that it added.
        version_type = getattr(schema, "__annotations__", {}).get("version")
        if version_type and isinstance(part.value, dict) and "version" in part.value:
            convert(document, version_type, *path, "version")
        steps, problem, next_step = _explain(str(error), part.value, schema, path)
        raise document.error(steps, problem, next_step) from None


def read_yaml(path: Path, schema: type[T]) -> T:
    """Read a small file quickly. The slower parser runs only to explain an error."""
    with suppress(yaml.YAMLError, msgspec.ValidationError, ValueError, LookupError):
        return msgspec.convert(yaml.load(read_bytes(path), _FAST_LOADER), schema)
    return convert(read_document(path), schema)


def read_document(path: Path) -> Document:
    """Read a file that must hold exactly one document."""
    documents = read_documents(path)
    if not documents:
        raise BadFile(str(path), 1, "is empty")
    if len(documents) > 1:
        raise documents[1].error((), "starts a second document", "Remove the `---` above it.")
    return documents[0]


def _explain(
    message: str, value: Any, schema: Any, prefix: Sequence[str | int]
) -> tuple[_Steps, str, str]:
    """Turn msgspec's message into the path of the fault, the problem and the next step."""
    parts = _MESSAGE.fullmatch(message)
    assert parts
    steps = _steps_to_fault(message, parts["path"] or "", value, schema)
    types = list(_types_at(inspect.type_info(schema), steps))
    problem, steps = parts["problem"], [*prefix, *steps]
    name = next((step for step in reversed(steps) if isinstance(step, str)), "")
    if parts["key"]:
        name = f"each key of {name}" if name else "each key"
        types = [each.key_type for each in types if isinstance(each, inspect.DictType)]
    elif steps and isinstance(steps[-1], int):
        name = f"each item of {name}" if name else "each item"
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.S):
        fields = [field.encode_name for each in types for field in getattr(each, "fields", ())]
        return [*steps, found[1]], f'unknown field "{found[1]}"', did_you_mean(found[1], fields)
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return steps, f"{found[1]} is missing", ""
    if found := re.fullmatch(r"Invalid enum value '?(.*?)'?", problem):
        choices = [str(choice) for each in types for choice in _choices(each)]
        advice = did_you_mean(found[1], choices)
        if name == "version":
            advice = f"This kubelings reads version {choices[-1]}. Upgrade it to read a later one."
        return [*steps, found[1]], f'{name} cannot be "{found[1]}"'.lstrip(), advice
    if problem.endswith("of length >= 1"):
        return steps, f"{name} is empty", ""
    if problem.startswith("Expected "):
        wanted = re.sub(r"`([a-z |]+)`", _in_words, problem.removeprefix("Expected "))
        needs_quotes = re.fullmatch(r"`str\b.*, got `(int|float|bool)`", problem[9:])
        problem = f"{name} must be {wanted.replace(', got ', ', not ')}".lstrip()
        return steps, problem, "Put it in quotes." if needs_quotes else ""
    return steps, problem, ""


def _in_words(types: re.Match[str]) -> str:
    return " or ".join(_TYPE_NAMES.get(each, each) for each in types[1].split(" | "))


def _steps_to_fault(message: str, path: str, value: Any, schema: Any) -> _Steps:
    """Parse msgspec's path. It hides a mapping's key, so find the one that fails alone."""
    value = copy.deepcopy(value)
    steps: _Steps = []
    for index, field in _STEP.findall(path):
        if index or field:
            steps.append(field or int(index))
            continue
        mapping = reduce(getitem, steps, value)
        for key, item in list(mapping.items()):
            mapping.clear()
            mapping[key] = item
            try:
                msgspec.convert(value, schema)
            except msgspec.ValidationError as error:
                if str(error) == message:
                    break
        steps.append(key)
    return steps


def _types_at(info: inspect.Type, steps: _Steps) -> Iterator[inspect.Type]:
    if isinstance(info, inspect.Metadata):
        yield from _types_at(info.type, steps)
    elif isinstance(info, inspect.UnionType):
        for each in info.types:
            yield from _types_at(each, steps)
    elif not steps:
        yield info
    elif isinstance(info, inspect.CollectionType):
        yield from _types_at(info.item_type, steps[1:])
    elif isinstance(info, inspect.DictType):
        yield from _types_at(info.value_type, steps[1:])
    else:
        for field in getattr(info, "fields", ()):
            if field.encode_name == steps[0]:
                yield from _types_at(field.type, steps[1:])


def _choices(info: inspect.Type) -> Sequence[object]:
    if isinstance(info, inspect.EnumType):
        return [member.value for member in info.cls]
    return info.values if isinstance(info, inspect.LiteralType) else ()
