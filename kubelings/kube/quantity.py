"""Kubernetes quantities, read exactly: `0.1` CPUs is 100m, with no floating point in between."""

import math
import re
from fractions import Fraction
from functools import lru_cache

NANO = 10**9

_BINARY = {"Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40, "Pi": 2**50, "Ei": 2**60}
_POWERS = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
# The bounds on length keep a hostile spelling from becoming a number of a billion digits.
_SPELLING = re.compile(
    r"(?P<number>[+-]?(?:[0-9]{1,400}(?:\.[0-9]{0,400})?|\.[0-9]{1,400}))"
    r"(?:(?P<suffix>[KMGTPE]i|[numkMGTPE]?)|[eE](?P<exponent>[+-]?0{0,9}[0-9]{1,3}))"
)


def parse_quantity(text: str | int | float) -> Fraction:
    """The exact value of any spelling. Raises ValueError on anything else."""
    spelled = _SPELLING.fullmatch(str(text).strip())
    if not spelled:
        raise ValueError(f"{text!r} is not a quantity, such as 2, 500m, 128Mi or 1e3")
    number, suffix = Fraction(spelled["number"]), spelled["suffix"]
    if suffix in _BINARY:
        return number * _BINARY[suffix]
    power = int(spelled["exponent"]) if suffix is None else _POWERS[suffix]
    return number * Fraction(10) ** power


@lru_cache(maxsize=4096)
def nanos(text: str | int | float) -> int:
    """Convert to billionths, the finest step that the API keeps. Whole numbers add much faster."""
    return math.ceil(parse_quantity(text) * NANO)


def format_amount(resource: str, amount: int, *, round_down: bool = False) -> str:
    """Spell millicores, bytes or a count as a quantity.

    It is exact, unless `round_down` allows an awkward number of bytes to lose under 1%.
    """
    if resource == "cpu":
        return f"{amount}m" if amount else "0"
    if not amount or not is_bytes(resource):
        return str(amount)
    units = _BINARY | {suffix: 10**power for suffix, power in _POWERS.items() if power >= 0}
    exact = min(
        (f"{amount // size}{suffix}" for suffix, size in units.items() if amount % size == 0),
        key=len,
    )
    if round_down and len(exact) > 7:
        for suffix, size in reversed(_BINARY.items()):
            if amount >= 100 * size:
                return f"{amount // size}{suffix}"
    return exact


def is_bytes(resource: str) -> bool:
    return resource in ("memory", "ephemeral-storage", "storage") or resource.startswith(
        "hugepages-"
    )
