"""Printing: data to stdout, and everything else to stderr. No escape code gets through."""

import json
import sys
from typing import Any

from kubelings.text import printable


def show(text: str = "", *, end: str = "\n") -> None:
    print(printable(text), end=end, flush=True)


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)
