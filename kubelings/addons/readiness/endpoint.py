"""Checking an endpoint, and what that says of its node, in upstream's reasons."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from kubelings.addons.pod.network import BadRequest, NoResponse, Response, fetch

_MAX_MESSAGE_BODY = 64 * 1024


class ConditionReason(StrEnum):
    OK = "EndpointOK"
    NOT_READY = "EndpointNotReady"
    NO_CONNECTION = "EndpointConnectionError"
    BAD_REQUEST = "RequestCreationError"
    METRIC_FAULT = "GpuMetricFault"


class EndpointResult(NamedTuple):
    reason: ConditionReason
    message: str

    @property
    def status(self) -> str:
        return "True" if self.reason is ConditionReason.OK else "False"


def check_endpoint(
    url: str,
    fault_in: Callable[[str], str] = lambda body: "",
    get: Callable[[str], Response] = fetch,
) -> EndpointResult:
    """Get a URL and judge the response. `fault_in` says what is wrong in a 2xx body."""
    try:
        answer = get(url)
    except NoResponse as error:
        return EndpointResult(ConditionReason.NO_CONNECTION, f"Could not reach {url}: {error}")
    except BadRequest as error:
        return EndpointResult(
            ConditionReason.BAD_REQUEST, f"Could not make a request for {url}: {error}"
        )
    return _report_on(url, answer, fault_in)


def _report_on(url: str, answer: Response, fault_in: Callable[[str], str]) -> EndpointResult:
    if not answer.ok:
        body = answer.body[:_MAX_MESSAGE_BODY].strip()
        return EndpointResult(
            ConditionReason.NOT_READY, f"Endpoint answered {answer.code} at {url}: {body}"
        )
    if fault := fault_in(answer.body):
        return EndpointResult(ConditionReason.METRIC_FAULT, fault)
    return EndpointResult(ConditionReason.OK, f"Endpoint reports ready at {url}")
