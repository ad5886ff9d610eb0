"""Reading YAML as people save it, and pointing at the line when it is wrong."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from kubelings.errors import BadFile

MAX_BYTES = 256 * 1024
MAX_VALUES = 50_000  # In the whole file, with every alias expanded.
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
_STRAYS = (
    ("\t", "a tab", "YAML is indented with ordinary spaces."),
    ("\xa0", "no-break spaces", "Retype them as ordinary spaces."),
    ("```", "a Markdown code fence", "Delete the lines of backticks."),
)
_TEXT_TAGS = ("timestamp", "value")  # Dates and a lone `=` stay text, as they do for kubectl.
_JSON_TAGS = ("str", "int", "float", "bool", "null", "seq", "map", "merge")


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if not tag.endswith(_TEXT_TAGS)]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


@dataclass(frozen=True)
class Document:
    file: str
    value: Any
    node: yaml.Node

    def line_of(self, path: Sequence[str | int] = ()) -> int:
        """The line of the field at a path, or of the nearest one above it that exists."""
        node = marker = self.node
        for step in path:
            if not (found := _child(node, step)):
                break
            marker, node = found
        return int(marker.start_mark.line) + 1 if marker.start_mark else 1

    def error(self, path: Sequence[str | int], problem: str, next_step: str = "") -> BadFile:
        return BadFile(self.file, self.line_of(path), problem, next_step)

    def part(self, *path: str | int) -> "Document":
        value, node = self.value, self.node
        for step in path:
            value, node = value[step], (_child(node, step) or (node, node))[1]
        return Document(self.file, value, node)


def read_bytes(path: Path, shown_as: str = "") -> bytes:
    file = shown_as or str(path)
    try:
        with path.open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(file, None, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BadFile(file, None, f"is larger than {MAX_BYTES // 1024} KiB")
    return data


def read_text(path: Path, shown_as: str = "") -> str:
    """Read a file that is not YAML, such as a learner's program."""
    data = io.BytesIO(read_bytes(path, shown_as))
    return io.TextIOWrapper(data, "utf-8-sig", "surrogateescape").read()


def read_documents(path: Path, shown_as: str = "") -> list[Document]:
    """Read every document that holds anything."""
    file = shown_as or str(path)
    data = read_bytes(path, file)
    try:
        return list(_parse(data, file))
    except yaml.MarkedYAMLError as error:
        raise _explain(error, file) from None
    except yaml.reader.ReaderError as error:
        is_decoded = error.encoding == "unicode"
        position = data.find(chr(error.character).encode()) if is_decoded else error.position
        problem = "has a control character" if is_decoded else "is not UTF-8 text"
        line = data.count(b"\n", 0, position) + 1
        raise BadFile(file, line, problem, "Save it as UTF-8 text.") from None
    except RecursionError:
        raise BadFile(file, None, "is nested too deeply, or an alias contains itself") from None


def _parse(data: bytes, file: str) -> Iterator[Document]:
    loader, values_seen = _Loader(data), count(1)
    while loader.check_node():
        node = loader.get_node()
        assert node is not None
        for each in _walk(node):
            if next(values_seen) > MAX_VALUES:
                raise BadFile(file, None, f"expands to more than {MAX_VALUES} values")
            _inspect(each, file)
        try:
            value = loader.construct_document(node)
        except (ValueError, LookupError) as error:
            raise BadFile(file, node.start_mark.line + 1, f"has a bad value: {error}") from None
        if value is not None:
            yield Document(file, value, node)


def _walk(node: yaml.Node) -> Iterator[yaml.Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, yaml.MappingNode):
            pending += [each for pair in reversed(node.value) for each in reversed(pair)]
        elif isinstance(node, yaml.SequenceNode):
            pending += reversed(node.value)


def _inspect(node: yaml.Node, file: str) -> None:
    line = node.start_mark.line + 1
    if node.tag.rpartition(":")[2] not in _JSON_TAGS:
        raise BadFile(file, line, f"the tag {node.tag} has no meaning here", "Remove it.")
    if isinstance(node, yaml.MappingNode):
        first_lines: dict[str, int] = {}
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in first_lines and key.value != "<<":
                problem = f'"{key.value}" is set twice; first on line {first_lines[key.value]}'
                raise BadFile(file, key.start_mark.line + 1, problem, "Keep one of the two.")
            first_lines[key.value] = key.start_mark.line + 1
    elif isinstance(node, yaml.ScalarNode) and node.value and not node.style:
        if node.value[0] in _CURLY_QUOTES:
            raise BadFile(file, line, "has curly quotes", 'Use straight ones: "like this".')
        if node.value[0] == "\xa0":
            raise BadFile(file, line, "has no-break spaces", "Retype them as ordinary spaces.")


def _explain(error: yaml.MarkedYAMLError, file: str) -> BadFile:
    mark = error.problem_mark or error.context_mark
    line = mark.line + 1 if mark else 1
    lines = dict(enumerate(((mark and mark.buffer) or "").splitlines(), 1))
    for suspect in (line, line - 1):  # The parser often stumbles a line late.
        for stray, name, advice in _STRAYS:
            if stray in lines.get(suspect, ""):
                return BadFile(file, suspect, f"has {name}", advice)
    began = error.context_mark.line + 1 if error.context_mark else line
    context = f" ({error.context}, from line {began})" if error.context and began != line else ""
    return BadFile(
        file,
        line,
        f"is not valid YAML: {error.problem}{context}",
        "Check the indentation, colons and quotes on that line and the one above.",
    )


def _child(node: yaml.Node, step: str | int) -> tuple[yaml.Node, yaml.Node] | None:
    """Where the child starts, and the child."""
    if isinstance(node, yaml.MappingNode):
        return next(((key, value) for key, value in node.value if key.value == str(step)), None)
    if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
        return node.value[step], node.value[step]
    return None
