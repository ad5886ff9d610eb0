"""Requests to one API server.

The kubernetes package is used where a user's own kubeconfig must be understood. Importing it
would be a third of the time that `start` takes, so our own clusters are reached with its
transport, urllib3, alone. Requests and answers stay plain dicts.
"""

import json
import ssl
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlencode

import urllib3

from kubelings.errors import ClusterUnreachable, EnvironmentFailed
from kubelings.kube.objects import Obj, dig, name_of, namespace_of
from kubelings.kube.resources import WELL_KNOWN, Resource, parse_discovery

if TYPE_CHECKING:
    from kubernetes.client.configuration import Configuration

FIELD_MANAGER = "kubelings"
PatchType = Literal["merge", "json", "strategic-merge"]
Query = Mapping[str, str | int]

_JSON = "application/json"
_DISCOVERY = f"{_JSON};g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
_METADATA_ONLY = f"{_JSON};g=meta.k8s.io;v=v1;as=PartialObjectMetadataList"
_PAGE_SIZE = 500
_DELETION_BATCH = 50
# A pooled connection may have died with an earlier API server. A busy one gets client-go's ten.
_RETRIES = urllib3.Retry(
    total=None,
    connect=2,
    read=2,
    other=2,
    redirect=False,
    status=10,
    status_forcelist=[429],
    raise_on_status=False,
    backoff_factor=0.02,
    backoff_max=1,
)


class ApiError(EnvironmentFailed):
    """The API server answered, and said no."""

    def __init__(self, code: int, status: Obj) -> None:
        super().__init__(str(status.get("message") or f"the API server answered {code}"))
        self.code = code
        self.reason = str(status.get("reason", ""))
        self.causes: list[Obj] = dig(status, "details", "causes", default=[])


class UnknownKind(ApiError):
    def __init__(self, kind: str, api_version: str) -> None:
        where = f' in apiVersion "{api_version}"' if api_version else ""
        super().__init__(404, {"message": f'the cluster has no kind "{kind}"{where}'})


class Api:
    """Safe to share between threads. `namespace=""` means all of them, or none."""

    def __init__(
        self,
        server: str,
        pool: urllib3.PoolManager,
        agent: str,
        timeout: float = 20,
        credentials: Callable[[], dict[str, str]] = dict,
    ) -> None:
        self.server = server
        self._pool = pool
        self._agent = agent
        self._timeout = timeout
        self._credentials = credentials  # Headers, asked for each time since tokens expire.
        self._discovered: list[Resource] = []
        self.warnings: deque[str] = deque(maxlen=20)  # The latest that the server sent.

    @classmethod
    def on_loopback(cls, server: str, ca: Path, certificate: Path, key: Path, agent: str) -> "Api":
        """Only a server signed by this CA is spoken to, and never through a proxy."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            context.load_verify_locations(ca)
            context.load_cert_chain(certificate, key)
        except OSError as error:
            raise ClusterUnreachable(
                f"The cluster's credentials in {ca.parent} cannot be read: {error}",
                "Run `kubelings cluster down`, then start again. Your progress is kept.",
            ) from error
        return cls(server, urllib3.PoolManager(maxsize=32, ssl_context=context), agent)

    @classmethod
    def configured(cls, configuration: "Configuration", agent: str, timeout: float) -> "Api":
        """Any cluster, with whatever proxy and authentication its kubeconfig asks for."""
        from kubernetes.client.rest import RESTClientObject

        def credentials() -> dict[str, str]:
            return {each["key"]: each["value"] for each in configuration.auth_settings().values()}

        # kubectl has a socks5 proxy resolve the server's name, which urllib3 calls socks5h.
        if configuration.proxy:
            configuration.proxy = configuration.proxy.replace("socks5://", "socks5h://", 1)
        pool = RESTClientObject(configuration).pool_manager
        if configuration.verify_ssl:
            pool.connection_pool_kw["ssl_context"] = _verifying_as_kubectl(configuration)
        return cls(configuration.host, pool, agent, timeout, credentials)

    def close(self) -> None:
        self._pool.clear()

    def open(
        self,
        method: str,
        path: str,
        body: Any = None,
        query: Query | None = None,
        headers: Mapping[str, str] | None = None,
        *,
        stream_seconds: float | None = None,
    ) -> urllib3.BaseHTTPResponse:
        """The raw answer to a request that succeeded."""
        sent = {"Accept": _JSON, "Content-Type": _JSON, "User-Agent": self._agent}
        sent |= self._credentials()
        try:
            response = self._pool.request(
                method,
                self.server + path + (f"?{urlencode(query)}" if query else ""),
                body=None if body is None else json.dumps(body).encode(),
                headers=sent | dict(headers or {}),
                timeout=urllib3.Timeout(connect=5, read=stream_seconds or self._timeout),
                retries=_RETRIES,
                preload_content=stream_seconds is None,
            )
            if response.status < 300:
                self.warnings += map(_warning_text, response.headers.getlist("Warning"))
                return response
            answer = response.data
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise ClusterUnreachable(
                f"The cluster at {self.server} {_describe_failure(error)}."
            ) from error
        try:
            status = dict(json.loads(answer))
        except (ValueError, TypeError):
            status = {"message": answer.decode(errors="replace").strip()}
        if response.status == 429 and method == "GET":
            status["message"] = (
                f"The cluster at {self.server} is too busy: it keeps answering 429 Too Many "
                "Requests. Try again in a minute."
            )
        raise ApiError(response.status, status)

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        query: Query | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Obj:
        answer: Obj = json.loads(self.open(method, path, body, query, headers).data)
        return answer

    def text(self, path: str, query: Query | None = None) -> str:
        answer = self.open("GET", path, query=query, headers={"Accept": "*/*"})
        return answer.data.decode(errors="replace")

    def discover(self) -> list[Resource]:
        """Everything that the server serves at this moment."""
        self._discovered = [
            resource
            for root in ("/api", "/apis")
            for resource in parse_discovery(
                self.request("GET", root, headers={"Accept": _DISCOVERY})
            )
        ]
        return self._discovered

    def resource(self, kind: str | Resource, api_version: str = "") -> Resource:
        if isinstance(kind, Resource):
            return kind
        name, _, group = kind.partition(".")  # As in `Gateway.gateway.networking.k8s.io`.
        for known in (WELL_KNOWN.values, lambda: self._discovered, self.discover):
            for resource in known():
                is_named = resource.kind == name and group in ("", resource.group)
                if is_named and api_version in ("", resource.api_version):
                    return resource
        raise UnknownKind(kind, api_version)

    def resource_of(self, obj: Obj) -> Resource:
        return self.resource(obj["kind"], obj["apiVersion"])

    def get(self, kind: str | Resource, name: str, namespace: str = "") -> Obj | None:
        try:
            return self.request("GET", self.resource(kind).path(namespace, name))
        except ApiError as refusal:
            if refusal.code == 404:
                return None
            raise

    def pages(
        self,
        kind: str | Resource,
        namespace: str = "",
        query: Query | None = None,
        *,
        metadata_only: bool = False,
    ) -> Iterator[Obj]:
        resource = self.resource(kind)
        asked: dict[str, str | int] = {"limit": _PAGE_SIZE, **(query or {})}
        headers = {"Accept": f"{_METADATA_ONLY},{_JSON}"} if metadata_only else None
        while True:
            page = self.request("GET", resource.path(namespace), None, asked, headers)
            page["items"] = page.get("items") or []
            for item in page["items"]:
                item.update(apiVersion=resource.api_version, kind=resource.kind)
            yield page
            if not (token := page["metadata"].get("continue")):
                return
            asked["continue"] = token

    def items(
        self,
        kind: str | Resource,
        namespace: str = "",
        query: Query | None = None,
        *,
        metadata_only: bool = False,
    ) -> list[Obj]:
        pages = self.pages(kind, namespace, query, metadata_only=metadata_only)
        return [item for page in pages for item in page["items"]]

    def create(self, obj: Obj, *, dry_run: bool = False) -> Obj:
        path = self.resource_of(obj).path(namespace_of(obj))
        return self.request("POST", path, obj, _write_options(dry_run))

    def replace(self, obj: Obj, subresource: str = "") -> Obj:
        path = self.resource_of(obj).path(namespace_of(obj), name_of(obj), subresource)
        return self.request("PUT", path, obj)

    def apply(self, obj: Obj, *, dry_run: bool = False, manager: str = FIELD_MANAGER) -> Obj:
        """Server-side apply: create the object, or make it say what this one says."""
        return self.request(
            "PATCH",
            self.resource_of(obj).path(namespace_of(obj), name_of(obj)),
            obj,
            _write_options(dry_run) | {"force": "true", "fieldManager": manager},
            {"Content-Type": "application/apply-patch+yaml"},
        )

    def patch(
        self,
        kind: str | Resource,
        name: str,
        patch: Any,
        namespace: str = "",
        *,
        subresource: str = "",
        patch_type: PatchType = "merge",
    ) -> Obj:
        path = self.resource(kind).path(namespace, name, subresource)
        headers = {"Content-Type": f"application/{patch_type}-patch+json"}
        return self.request("PATCH", path, patch, headers=headers)

    def delete(
        self,
        kind: str | Resource,
        name: str,
        namespace: str = "",
        *,
        grace_seconds: int | None = None,
        uid: str = "",
        version: str = "",
    ) -> None:
        """Delete one object. One that is already gone is no failure; another `version` is."""
        options: Obj = {"propagationPolicy": "Background", "gracePeriodSeconds": grace_seconds}
        if uid:
            options["preconditions"] = {"uid": uid}
        elif version:
            options["preconditions"] = {"resourceVersion": version}
        try:
            self.open("DELETE", self.resource(kind).path(namespace, name), options)
        except ApiError as refusal:
            if refusal.code != 404 and not (uid and refusal.code == 409):
                raise

    def delete_all(self, kind: str | Resource, namespace: str = "") -> None:
        """Delete a whole collection, with no grace period.

        In batches, since thousands of objects at once would outlast the request.
        """
        options = {"propagationPolicy": "Background", "gracePeriodSeconds": 0}
        path = self.resource(kind).path(namespace)
        query: dict[str, str | int] = {"limit": _DELETION_BATCH}
        while token := dig(self.request("DELETE", path, options, query), "metadata", "continue"):
            query["continue"] = token


def _warning_text(header: str) -> str:
    """The text of a header such as `299 - "some text"`."""
    return header.partition('"')[2].removesuffix('"').replace('\\"', '"')


def _write_options(dry_run: bool) -> dict[str, str | int]:
    options: dict[str, str | int] = {"fieldManager": FIELD_MANAGER, "fieldValidation": "Strict"}
    return options | {"dryRun": "All"} if dry_run else options


def _verifying_as_kubectl(configuration: "Configuration") -> ssl.SSLContext:
    """Python 3.13's strict checks refuse older clusters' certificates, which Go accepts."""
    context = ssl.create_default_context(cafile=configuration.ssl_ca_cert)
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


def _describe_failure(error: Exception) -> str:
    cause = getattr(error, "reason", None) or error
    detail = cause.args[0] if cause.args else None
    if isinstance(detail, ssl.SSLCertVerificationError):
        reason = str(getattr(detail, "verify_message", detail)).rstrip(".")
        return f"has a certificate that cannot be verified: {reason}"
    if isinstance(cause, urllib3.exceptions.SSLError):
        return f"could not be spoken to over TLS: {detail}"
    if isinstance(cause, urllib3.exceptions.ProxyError) or "SOCKS" in str(cause):
        return "cannot be reached through the proxy"
    if isinstance(cause, urllib3.exceptions.ReadTimeoutError):
        return "did not answer in time"
    return "does not answer"
