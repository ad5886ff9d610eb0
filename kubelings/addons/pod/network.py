"""How add-ons on one node reach each other.

In a pod they share the node's network. As local processes they are given a table from the node's
ports to free ports on loopback, and can listen on or dial nothing outside it.
"""

import errno
import http.client
import json
import os
import socket
import time
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlsplit

from kubelings.addons.pod.programs import LOCAL_PORTS

LOOPBACK = "127.0.0.1"
TIMEOUT_SECONDS = 10
_LOCAL_CONNECT_SECONDS = 0.25
MAX_BODY_BYTES = 32 * 1024 * 1024


class Response(NamedTuple):
    code: int
    body: str

    @property
    def ok(self) -> bool:
        return 200 <= self.code < 300


class NoResponse(Exception):
    """Refused, cut off or too slow."""


class BadRequest(Exception):
    """No request can be made from this URL."""


def local_ports() -> dict[int, int] | None:
    """None inside a real pod."""
    if LOCAL_PORTS not in os.environ:
        return None
    return {int(port): local for port, local in json.loads(os.environ[LOCAL_PORTS]).items()}


def connect_locally(port: int, timeout: float | None = None) -> socket.socket:
    """Connect to a loopback port, and count silence as a refusal.

    macOS does not answer at all for a port that is bound but not listening.
    """
    try:
        connection = socket.create_connection((LOOPBACK, port), _LOCAL_CONNECT_SECONDS)
    except TimeoutError:
        raise OSError(errno.ECONNREFUSED, os.strerror(errno.ECONNREFUSED)) from None
    connection.settimeout(timeout)
    return connection


def is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def fetch(url: str, timeout: float = TIMEOUT_SECONDS) -> Response:
    """One GET, with no proxy and no redirect."""
    if not is_http_url(url):
        raise BadRequest("not an http or https URL with a host")
    parts = urlsplit(url)
    secure = parts.scheme == "https"
    connect = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    deadline = time.monotonic() + timeout
    try:
        host, port = _route(parts.hostname or "", parts.port or connect.default_port)
        with closing(connect(host, port, timeout=timeout)) as connection:
            if local_ports() is not None and not secure:  # No local add-on serves https.
                connection.sock = connect_locally(port, timeout)
            connection.request("GET", (parts.path or "/") + (parts.query and f"?{parts.query}"))
            with connection.getresponse() as response:
                body = _read(response, deadline)
            return Response(response.status, body.decode(errors="replace"))
    except (http.client.InvalidURL, UnicodeError) as error:
        raise BadRequest(str(error)) from error
    except TimeoutError as error:
        raise NoResponse(f"no answer in {timeout:g} s") from error
    except OSError as error:
        raise NoResponse(error.strerror or str(error)) from error
    except (http.client.HTTPException, ValueError) as error:
        raise NoResponse("the answer was cut short, or is not HTTP") from error


def _route(host: str, port: int) -> tuple[str, int]:
    if (ports := local_ports()) is None:
        return host, port
    if host not in (LOOPBACK, "localhost"):
        raise OSError(errno.ENETUNREACH, "a simulated node reaches only its own add-ons")
    if port not in ports:
        raise OSError(errno.ECONNREFUSED, os.strerror(errno.ECONNREFUSED))
    return LOOPBACK, ports[port]


def _read(response: http.client.HTTPResponse, deadline: float) -> bytearray:
    body = bytearray()
    while chunk := response.read1(65536):
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > MAX_BODY_BYTES:
            raise NoResponse(f"the answer is over {MAX_BODY_BYTES // 2**20} MiB")
    if response.length:
        raise http.client.IncompleteRead(b"")
    return body
