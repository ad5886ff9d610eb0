from typing import Annotated, Literal

import msgspec
import pytest

from kubelings.course.schema import Schema, convert, read_document
from kubelings.errors import BadFile


class Port(Schema, rename="camel"):
    host_port: Annotated[int, msgspec.Meta(gt=0)]
    protocol: Literal["tcp", "udp"] = "tcp"

    def __post_init__(self):
        if self.host_port == 22:
            raise ValueError("port 22 is taken")


class Server(Schema):
    name: str
    ports: dict[str, list[Port | None]] = msgspec.field(default_factory=dict)
    modes: dict[Literal["read", "write"], bool] = msgspec.field(default_factory=dict)


PORTS = "name: a\nports:\n  web:\n    - hostPort: 80\n  dns:\n    - hostPort: 53\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "1: is empty"),
        ("name: a\n---\nname: b\n", "3: starts a second document\nRemove the `---` above it."),
        ("- a\n", "1: must be a mapping, not a list"),
        ("ports: {}\n", "1: name is missing"),
        ("\nname: 12\n", "2: name must be text, not a whole number\nPut it in quotes."),
        ("name: a\nprots: {}\n", '2: unknown field "prots"\nDid you mean ports?'),
        ("name: a\n1: b\n", "1: each key must be text"),
        (PORTS + "      hostport: 1\n", '7: unknown field "hostport"\nDid you mean hostPort?'),
        (PORTS + "      protocol: upd\n", '7: protocol cannot be "upd"\nDid you mean udp?'),
        (PORTS + "    - hostPort: 0\n", "7: hostPort must be a whole number >= 1"),
        (PORTS + "    - hostPort: 22\n", "7: port 22 is taken"),
        (PORTS + "    - []\n", "7: each item of dns must be a mapping or nothing, not a list"),
        (
            "name: a\nmodes:\n  read: true\n  wirte: true\n",
            '4: each key of modes cannot be "wirte"\nDid you mean write?',
        ),
    ],
)
def test_an_error_has_the_file_the_line_and_advice(tmp_path, content, message):
    (path := tmp_path / "a.yaml").write_text(content)
    with pytest.raises(BadFile) as error:
        convert(read_document(path), Server)
    assert str(error.value) == f"{path}:{message}"


def test_a_part_is_converted_and_its_errors_keep_their_line(tmp_path):
    (path := tmp_path / "a.yaml").write_text(PORTS)
    assert convert(read_document(path), list[Port], "ports", "dns") == [Port(53)]
    with pytest.raises(BadFile, match=":5: dns must be a mapping, not a list"):
        convert(read_document(path), Port, "ports", "dns")
