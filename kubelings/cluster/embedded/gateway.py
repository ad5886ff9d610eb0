"""The far end of every connection that the API server makes.

It answers as the nodes' kubelets, reaches the local processes behind add-on pods, and refuses
everything else, so no address that a pod, Service or webhook names is ever dialled.
"""

import json
import select
import socket
import socketserver
import ssl
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from kubelings.cluster.backend import NODES
from kubelings.cluster.embedded import layout
from kubelings.cluster.embedded.addresses import KUBELET_PORT, node_address
from kubelings.cluster.embedded.control_plane import GATEWAY_SOCKET
from kubelings.cluster.embedded.kubelet import Kubelet
from kubelings.cluster.embedded.runtime import NO_CONTAINER, Container
from kubelings.kube.objects import dig, name_of, namespace_of


class Gateway(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True

    def __init__(self, kubelet: Kubelet) -> None:
        Path(GATEWAY_SOCKET).unlink(missing_ok=True)
        super().__init__(GATEWAY_SOCKET, _Tunnel)
        self.kubelet = kubelet
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain("server.crt", "server.key")

    def start(self) -> None:
        threading.Thread(target=self.serve_forever, args=[60], name="gateway", daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: Gateway

    def log_message(self, format: str, *args: Any) -> None:
        return

    def handle(self) -> None:
        with suppress(OSError):  # The other end may hang up at any time.
            super().handle()


class _Tunnel(_Handler):
    def do_CONNECT(self) -> None:
        host, _, port = self.path.rpartition(":")
        live = {node_address(node) for node in NODES if not (layout.STOPPED_NODES / node).exists()}
        if host in live and port == str(KUBELET_PORT):
            self._accept()
            with self.server.tls.wrap_socket(self.connection, server_side=True) as secured:
                _KubeletApi(secured, self.client_address, self.server)
        elif local_port := self._local_port(host, int(port)):
            self._relay(local_port)
        else:
            self.send_error(HTTPStatus.FORBIDDEN, "Nothing Listens At A Simulated Address")

    def _local_port(self, host: str, port: int) -> int | None:
        for _, run in self.server.kubelet.runs():
            for slot in run.slots.values() if run.address == host else ():
                if slot.running and (local_port := slot.running.local_port(port)):
                    return local_port
        return None

    def _accept(self) -> None:
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")

    def _relay(self, port: int) -> None:
        try:
            target = socket.create_connection(("127.0.0.1", port))
        except OSError:
            self.send_error(HTTPStatus.BAD_GATEWAY, "Connection Refused")
            return
        with target:
            self._accept()
            peers = {self.connection: target, target: self.connection}
            while True:
                for source in select.select(list(peers), [], [])[0]:
                    if not (data := source.recv(65536)):
                        return
                    peers[source].sendall(data)


class _KubeletApi(_Handler):
    def do_GET(self) -> None:
        url = urlsplit(self.path)
        match url.path.split("/"):
            case ["", "containerLogs", namespace, pod, container]:
                self._logs(namespace, pod, container, dict(parse_qsl(url.query)))
            case _:
                self._refuse(NO_CONTAINER)

    def do_POST(self) -> None:
        self._refuse(NO_CONTAINER)

    def _logs(self, namespace: str, name: str, container: str, query: dict[str, str]) -> None:
        slot = next(
            (
                run.slots.get(container)
                for pod, run in self.server.kubelet.runs()
                if (namespace_of(pod), name_of(pod)) == (namespace, name)
            ),
            None,
        )
        if slot is None:
            self._refuse(NO_CONTAINER)
        elif slot.last_run is None:
            reason = dig(slot.state, "waiting", "reason")
            self._refuse(f'container "{container}" in pod "{name}" is waiting to start: {reason}')
        else:
            self._stream(slot.last_run, query)

    def _stream(self, container: Container, query: dict[str, str]) -> None:
        self.send_response(HTTPStatus.OK)
        self.end_headers()
        sent = container.logs()
        lines = sent.splitlines(keepends=True)
        skipped = max(len(lines) - int(query.get("tailLines", len(lines))), 0)
        self.wfile.write(b"".join(lines[skipped:]))
        while query.get("follow") == "true" and container.exit_code() is None:
            if select.select([self.connection], [], [], 0.3)[0]:
                return
            logs = container.logs()
            self.wfile.write(logs[len(sent) :])
            sent = logs

    def _refuse(self, message: str) -> None:
        """kubectl shows a log request's body as it is, and reads a Status from the others."""
        status = {"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": 400}
        is_for_logs = self.path.startswith("/containerLogs/")
        body = (message if is_for_logs else json.dumps(status | {"message": message})).encode()
        self.send_response(HTTPStatus.BAD_REQUEST)
        self.send_header("Content-Type", "text/plain" if is_for_logs else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
