"""What one look at an endpoint says about a node, in upstream's reasons."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from kubelings.addons.network import Answer, BadRequest, NoAnswer, fetch

_LONGEST_BODY = 64 * 1024


class Reason(StrEnum):
    OK = "EndpointOK"
    NOT_READY = "EndpointNotReady"
    NO_CONNECTION = "EndpointConnectionError"
    BAD_REQUEST = "RequestCreationError"
    METRIC_FAULT = "GpuMetricFault"


class Report(NamedTuple):
    reason: Reason
    message: str

    @property
    def status(self) -> str:
        return "True" if self.reason is Reason.OK else "False"


def look_at(url: str, fault_in: Callable[[str], str] = lambda body: "") -> Report:
    """`fault_in` reads a 2xx body, and describes what is wrong in it, if anything."""
    try:
        answer = fetch(url)
    except NoAnswer as error:
        return Report(Reason.NO_CONNECTION, f"Could not reach {url}: {error}")
    except BadRequest as error:
        return Report(Reason.BAD_REQUEST, f"Could not make a request for {url}: {error}")
    return _report_on(url, answer, fault_in)


def _report_on(url: str, answer: Answer, fault_in: Callable[[str], str]) -> Report:
    if not answer.ok:
        body = answer.body[:_LONGEST_BODY].strip()
        return Report(Reason.NOT_READY, f"Endpoint answered {answer.code} at {url}: {body}")
    if fault := fault_in(answer.body):
        return Report(Reason.METRIC_FAULT, fault)
    return Report(Reason.OK, f"Endpoint reports ready at {url}")
