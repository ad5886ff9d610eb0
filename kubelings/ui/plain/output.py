"""Printing: data to stdout, and everything else to stderr."""

import json
import sys
from typing import Any


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)
