"""Fetching a URL, from servers and proxies on loopback."""

import os
import socket
import ssl
from base64 import b64encode
from http.server import BaseHTTPRequestHandler

import pytest

from kubelings import http
from kubelings.cluster.embedded.pki import create_pki
from tests.servers import serving


class Echo(BaseHTTPRequestHandler):
    """Answers with the request's target and login. As a proxy it is sent the whole URL."""

    def do_GET(self):
        login = self.headers["Authorization"] or self.headers["Proxy-Authorization"] or ""
        body = f"{self.path} {login}".strip().encode()
        self.send_response({"/moved": 302, "/loop": 302, "/absent": 404}.get(self.path, 200))
        self.send_header("Location", "/loop" if self.path == "/loop" else "/here")
        self.send_header("Content-Length", str(len(body) + (self.path == "/cut")))
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        self.send_error(407, f"no tunnel to {self.path}")


@pytest.fixture
def server(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving(Echo) as url:
        yield url


def get(url):
    return http.fetch(url, max_bytes=100).decode()


def test_a_redirect_is_followed_with_the_urls_login(server):
    url = server.replace("//", "//me:p%40ss@")
    assert get(f"{url}/moved") == f"/here Basic {b64encode(b'me:p@ss').decode()}"


@pytest.mark.parametrize(
    ("path", "reason"),
    [("/absent", "HTTP 404"), ("/cut", "cut short"), ("/loop", "redirects"), ("/a" * 60, "over")],
)
def test_a_failure_names_its_cause_and_no_password(server, path, reason):
    with pytest.raises(http.FetchError, match=reason) as failure:
        get(server.replace("//", "//me:secret@") + path)
    assert "secret" not in str(failure.value)


def test_a_silent_server_and_a_closed_port_are_told_apart():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(http.FetchError, match="no answer in"):
            http.fetch(url, max_bytes=1, timeout=0.05)
    with pytest.raises(http.FetchError, match="refused"):
        get(url)


def test_the_proxy_variables_are_honoured(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", server.replace("//", "//me:pw@"))
    monkeypatch.setenv("HTTPS_PROXY", server.removeprefix("http://"))
    assert get(f"{server}/a") == "/a"  # Loopback is never sent to a proxy.
    monkeypatch.setattr(http, "_is_loopback", lambda host: False)
    assert get(f"{server}/a") == f"{server}/a Basic {b64encode(b'me:pw').decode()}"
    with pytest.raises(http.FetchError, match=r"407 no tunnel to 127\.0\.0\.1"):
        get(server.replace("http", "https"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert get(f"{server}/a") == "/a"


def test_a_private_ca_is_trusted_only_when_named(tmp_path, monkeypatch):
    create_pki(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "etcd.crt", tmp_path / "etcd.key")
    with serving(Echo, tls) as url:
        with pytest.raises(http.FetchError, match=r"not trusted.*SSL_CERT_FILE"):
            get(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "etcd-ca.crt"))
        assert get(f"{url}/a") == "/a"
