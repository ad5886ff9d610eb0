"""Fetching a URL, through the proxy and with the certificates that the environment names."""

import ipaddress
import os
import ssl
import time
from collections.abc import Iterator
from functools import cache
from urllib.parse import unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import certifi
import urllib3
from urllib3.util import Url, make_headers, parse_url

from kubelings.errors import EnvironmentFailed

MAX_REDIRECTS = 10
_CHUNK_BYTES = 256 * 1024


class FetchError(EnvironmentFailed):
    """A URL gave no whole, successful answer. `status` is set if its server refused."""

    def __init__(self, url: str, reason: str, status: int | None = None, body: bytes = b"") -> None:
        super().__init__(
            f"Could not fetch {without_credentials(url)}: {reason}.",
            "Check the address, the network and any proxy.",
        )
        self.reason = reason
        self.status = status
        self.body = body  # The start of a refusal's.


def fetch(url: str, *, max_bytes: int, timeout: float = 30, direct: bool = False) -> bytes:
    """Return the body of a GET, or raise FetchError if it fails, is too long or takes too long."""
    body, deadline = bytearray(), time.monotonic() + timeout
    for chunk in stream(url, timeout=timeout, direct=direct):
        body += chunk
        if len(body) > max_bytes:
            raise FetchError(url, f"the answer is over {max_bytes:,} bytes")
        if time.monotonic() > deadline:
            raise FetchError(url, f"no whole answer in {timeout:g} s")
    return bytes(body)


def stream(url: str, *, timeout: float = 30, direct: bool = False) -> Iterator[bytes]:
    """Yield the body of a GET as it comes. The timeout is for each silence, not for the whole.

    A direct request uses no proxy, and takes a redirect as a refusal.
    """
    location = url
    try:
        # Redirects are followed here, since each host may need another proxy.
        for _ in range(MAX_REDIRECTS + 1):
            if (target := parse_url(location)).scheme not in ("http", "https") or not target.host:
                raise FetchError(url, "it is not an http or https URL with a host")
            with _pool(target, direct) as pool, _get(pool, target, timeout) as response:
                if not direct and (redirect := response.get_redirect_location()):
                    location = urljoin(location, redirect)
                    continue
                if not 200 <= response.status < 300:
                    body = response.read(_CHUNK_BYTES) if direct else b""
                    raise FetchError(url, f"HTTP {response.status}", response.status, body)
                while chunk := response.read1(_CHUNK_BYTES):
                    yield chunk
                return
    except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
        raise FetchError(url, _reason(error, timeout)) from None
    raise FetchError(url, "it redirects too often")


def without_credentials(url: str) -> str:
    """Return the URL as it may be shown or logged."""
    scheme, separator, rest = url.partition("://")
    authority, slash, path = rest.partition("/")
    return scheme + separator + authority.rpartition("@")[2] + slash + path


def _get(pool: urllib3.PoolManager, url: Url, timeout: float) -> urllib3.BaseHTTPResponse:
    return pool.request(
        "GET",
        url._replace(auth=None).url,
        headers=make_headers(user_agent="kubelings", basic_auth=unquote(url.auth or "") or None),
        timeout=timeout,
        retries=False,
        redirect=False,
        preload_content=False,
    )


def _pool(url: Url, direct: bool) -> urllib3.PoolManager:
    proxies, host = getproxies(), url.host or ""
    address = proxies.get(url.scheme or "") or proxies.get("all")
    context = _tls_context(os.environ.get("SSL_CERT_FILE")) if url.scheme == "https" else None
    if direct or not address or _is_loopback(host) or proxy_bypass(url.netloc or host):
        return urllib3.PoolManager(ssl_context=context)
    if address.startswith("socks"):
        from urllib3.contrib.socks import SOCKSProxyManager

        return SOCKSProxyManager(address, ssl_context=context)
    proxy = parse_url(address if "://" in address else f"http://{address}")
    login = make_headers(proxy_basic_auth=unquote(proxy.auth or "") or None)
    return urllib3.ProxyManager(proxy.url, proxy_headers=login, ssl_context=context)


@cache
def _tls_context(ca_file: str | None) -> ssl.SSLContext:
    # Not the default context, whose strict mode refuses many company proxies' certificates.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()  # It reads SSL_CERT_FILE and SSL_CERT_DIR.
    if not ca_file:
        context.load_verify_locations(certifi.where())  # Python on macOS may have none of its own.
    return context


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _reason(error: BaseException, timeout: float) -> str:
    """Say why in a few words. urllib3's own messages may quote a proxy's password."""
    errors = urllib3.exceptions
    if isinstance(error, errors.ProxyError):
        return f"the proxy failed: {_reason(error.original_error, timeout)}"
    if isinstance(error, errors.NewConnectionError) and error.__context__:
        return _reason(error.__context__, timeout)
    if isinstance(error, errors.SSLError):
        if why := getattr(error.args[0], "verify_message", None):
            return f"its certificate is not trusted ({why}); SSL_CERT_FILE can name its CA"
        return f"TLS failed: {error}"
    if isinstance(error, errors.TimeoutError):
        return f"no answer in {timeout:g} s"
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, ValueError):
        return "it, or the proxy's address, is not a valid URL"
    return "the answer was cut short, or is not HTTP"
