"""The small HTTP server behind the exporter and the agents."""

import socket
import socketserver
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

from kubelings.addons.pod.network import LOOPBACK, Response, local_ports
from kubelings.addons.pod.process import BadSetting

NOT_FOUND = Response(404, "404 page not found\n")

_BIND_TRIES = 100


class Server(socketserver.ThreadingTCPServer):
    """Answers each GET with what `answer` gives for its path, until closed."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, port: int, answer: Callable[[str], Response]) -> None:
        class Handler(BaseHTTPRequestHandler):
            timeout = 30

            def handle(self) -> None:
                with suppress(ConnectionError):  # The caller gave up waiting.
                    super().handle()

            def do_GET(self) -> None:
                code, text = answer(self.path.partition("?")[0])
                body = text.encode()
                self.send_response(code)
                self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, format: str, *args: object) -> None:
                """A line a second would bury what matters."""

        ports = local_ports()
        # A local port stays bound by our parent, so that no stranger takes it while we are down.
        self.allow_reuse_port = ports is not None
        try:
            super().__init__(("", port) if ports is None else (LOOPBACK, ports[port]), Handler)
        except OSError as error:
            raise BadSetting(f"cannot listen on port {port}: {error.strerror}") from error
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def server_bind(self) -> None:
        """A pod that was deleted by force can hold the node's port for a moment longer."""
        for _ in range(_BIND_TRIES):
            with suppress(OSError):
                return super().server_bind()
            time.sleep(0.1)
        return super().server_bind()

    def close(self) -> None:
        self._closing.set()
        with suppress(OSError):  # A last caller, to wake the thread.
            socket.create_connection((LOOPBACK, self.server_address[1])).close()
        self._thread.join()

    def _serve(self) -> None:
        """Unlike `serve_forever`, this sleeps until someone calls."""
        with self:
            while not self._closing.is_set():
                self.handle_request()
