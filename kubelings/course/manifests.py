"""A learner's file as Kubernetes objects, or as answers."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kubelings.course.yaml_files import Document, read_documents
from kubelings.kube.objects import dig


def read_manifests(path: Path, shown_as: str = "") -> list[Document]:
    """One document for each object; a List is unpacked."""
    return [each for document in read_documents(path, shown_as) for each in objects_in(document)]


def objects_in(document: Document) -> Iterator[Document]:
    obj = document.value
    if not isinstance(obj, dict):
        raise document.error((), "is not a Kubernetes object", "Start with apiVersion and kind.")
    if str(obj.get("kind")).endswith("List") and isinstance(obj.get("items"), list):
        for index in range(len(obj["items"])):
            yield from objects_in(document.part("items", index))
        return
    for path in (["apiVersion"], ["kind"], ["metadata", "name"]):
        if not isinstance(value := dig(obj, *path), str) or not value:
            problem = "must be text" if value else "is missing"
            raise document.error(path, f"{'.'.join(path)} {problem}")
    for field, shape, word in (("namespace", str, "text"), ("annotations", dict, "a mapping")):
        if not isinstance(dig(obj, "metadata", field, default=shape()), shape):
            raise document.error(["metadata", field], f"metadata.{field} must be {word}")
    yield document


def read_answers(path: Path, shown_as: str = "") -> dict[Any, Any]:
    answers: dict[Any, Any] = {}
    for document in read_documents(path, shown_as):
        if not isinstance(document.value, dict):
            raise document.error(
                (), "is not a set of answers", "Write each as `name: answer`, space included."
            )
        answers |= document.value
    return answers


def fingerprint(value: Any) -> str:
    """The same for the same content, whatever the comments, layout and encoding."""
    as_json = json.loads(json.dumps(value))  # Makes every key text, so that keys can be sorted.
    return hashlib.sha256(json.dumps(as_json, sort_keys=True).encode()).hexdigest()[:16]
