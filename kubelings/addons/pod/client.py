"""A client for the API server from a pod, which has only the standard library."""

import http.client
import json
import os
import ssl
import threading
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from kubelings.addons.pod.process import BadSetting, required_env
from kubelings.addons.pod.programs import ACCOUNT_FOLDER, POD_ACCOUNT_FOLDER
from kubelings.kube.objects import Obj

NODES = "/api/v1/nodes"
MERGE = "application/merge-patch+json"
STRATEGIC_MERGE = "application/strategic-merge-patch+json"
CONFLICT_TRIES = 5

_JSON = "application/json"
_TIMEOUT = 30
_BROKEN = (OSError, http.client.HTTPException, ValueError)


class PodClientError(Exception):
    """A request failed. The code is 0 if there was no answer."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class PodClient:
    """Safe to share between threads: each keeps a connection of its own."""

    def __init__(self, agent: str) -> None:
        account = Path(os.environ.get(ACCOUNT_FOLDER, POD_ACCOUNT_FOLDER))
        self._token = account / "token"
        if not self._token.exists():
            raise BadSetting("the pod has no service account token")
        self._tls = ssl.create_default_context(cafile=account / "ca.crt")
        self._host = required_env("KUBERNETES_SERVICE_HOST")
        self._port = int(required_env("KUBERNETES_SERVICE_PORT"))
        self._agent = agent
        self._kept = threading.local()

    def request(self, method: str, path: str, body: Any = None, content_type: str = _JSON) -> Obj:
        payload = None if body is None else json.dumps(body).encode()
        while True:
            kept = vars(self._kept).pop("connection", None)
            connection = kept or self._connect(_TIMEOUT)
            try:
                connection.request(method, path, payload, self._headers(content_type))
                response = connection.getresponse()
                data = response.read()
            except _BROKEN as error:
                connection.close()
                if kept:
                    continue  # The server closes idle connections.
                raise _no_response(error) from error
            self._kept.connection = connection
            if response.status >= 300:
                raise _status_error(response.status, data)
            answer: Obj = json.loads(data)
            return answer

    def get(self, path: str) -> Obj:
        return self.request("GET", path)

    def stream(self, path: str, timeout: float) -> Generator[bytes, None, None]:
        with closing(self._connect(timeout)) as connection:
            try:
                connection.request("GET", path, headers=self._headers(_JSON))
                response = connection.getresponse()
                if response.status >= 300:
                    raise _status_error(response.status, response.read())
                while chunk := response.read1(65536):
                    yield chunk
            except _BROKEN as error:
                raise _no_response(error) from error

    def stale_error(self, cause: str) -> Exception:
        return PodClientError(0, cause)

    def _connect(self, timeout: float) -> http.client.HTTPSConnection:
        return http.client.HTTPSConnection(
            self._host, self._port, timeout=timeout, context=self._tls
        )

    def _headers(self, content_type: str) -> dict[str, str]:
        return {
            # Read each time, because the kubelet replaces the token before it expires.
            "Authorization": f"Bearer {self._token.read_text().strip()}",
            "Accept": _JSON,
            "Content-Type": content_type,
            "User-Agent": self._agent,
        }


def _no_response(error: Exception) -> PodClientError:
    return PodClientError(0, f"the API server did not answer ({error})")


def _status_error(code: int, data: bytes) -> PodClientError:
    try:
        return PodClientError(code, str(json.loads(data)["message"]))
    except (ValueError, KeyError, TypeError):
        return PodClientError(code, f"the API server answered {code}")
