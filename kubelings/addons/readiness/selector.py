"""Label selectors. The schema lets an invalid one in, and that one selects nothing."""

import re
from collections.abc import Mapping

from kubelings.addons.client import Obj

_NAME = r"[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_KEY = re.compile(rf"(?:(?=[^/]{{1,253}}/){_DNS_LABEL}(?:\.{_DNS_LABEL})*/)?{_NAME}", re.ASCII)
_VALUE = re.compile(rf"(?:{_NAME})?", re.ASCII)


def selects(selector: Obj, labels: Mapping[str, str]) -> bool:
    equalities = [
        {"key": key, "operator": "In", "values": [value]}
        for key, value in selector.get("matchLabels", {}).items()
    ]
    return all(_holds(each, labels) for each in equalities + selector.get("matchExpressions", []))


def _holds(requirement: Obj, labels: Mapping[str, str]) -> bool:
    key, values = requirement["key"], requirement.get("values", [])
    if not _KEY.fullmatch(key) or not all(map(_VALUE.fullmatch, values)):
        return False
    match requirement["operator"], bool(values):
        case "In", True:
            return labels.get(key) in values
        case "NotIn", True:
            return labels.get(key) not in values
        case "Exists", False:
            return key in labels
        case "DoesNotExist", False:
            return key not in labels
    return False
