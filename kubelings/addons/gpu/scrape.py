"""Reads the Prometheus text format.

prometheus_client's parser stops at the first bad line and renames counters, where a reporter must
read on and match names exactly. It would also cost several percent of a core at a scrape a second.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

METRIC_NAME = re.compile(r"[A-Za-z_:][A-Za-z0-9_:]*")

_QUOTED = r'(?:[^"\\]++|\\.)*+'
_LABEL = re.compile(rf'(?<!\w)(\w++)\s*+=\s*+"({_QUOTED})"', re.ASCII)
_NUMBER = r"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|inf(?:inity)?|nan)"
_SAMPLE = re.compile(
    rf'\s*+({METRIC_NAME.pattern}+)(?:\s*+\{{((?:[^"}}]++|"{_QUOTED}")*+)\}}\s*+|\s++)({_NUMBER})'
    r"(?:\s++-?[\d.]++)?(?:\s++#.*+)?\s*+",  # A timestamp, and an OpenMetrics exemplar.
    re.ASCII | re.IGNORECASE,
)
_DESCRIPTION = re.compile(rf"^[ \t]*+#[ \t]++(HELP|TYPE)[ \t]++{METRIC_NAME.pattern}", re.MULTILINE)


class Sample(NamedTuple):
    name: str
    label_text: str
    value: float

    @property
    def labels(self) -> dict[str, str]:
        return {name: _unescape(value) for name, value in _LABEL.findall(self.label_text)}


def samples(scrape: str) -> Iterator[Sample]:
    """Every sample, under the name that it was served with. Other lines are passed over."""
    for line in scrape.removeprefix("\ufeff").split("\n"):
        if found := _SAMPLE.fullmatch(line):
            yield Sample(found[1], found[2] or "", float(found[3]))


def unreadable_lines(scrape: str) -> Iterator[tuple[int, str]]:
    """Each line, with its number, that is not a sample, a comment or blank."""
    for number, line in enumerate(scrape.split("\n"), 1):
        # A description whose line break was lost has swallowed the sample after it.
        is_comment = line.lstrip().startswith("#") and not (
            _DESCRIPTION.match(line) and '"}' in line
        )
        if line.strip() and not is_comment and not _SAMPLE.fullmatch(line):
            yield number, line.strip()


def is_scrape(text: str) -> bool:
    """Prose such as `error 404` has the shape of a sample, so one must look like a metric too."""
    return bool(_DESCRIPTION.search(text)) or any(
        "_" in sample.name or sample.labels for sample in samples(text)
    )


def _unescape(value: str) -> str:
    return re.sub(r'\\([\\"n])', lambda found: found[1].replace("n", "\n"), value)
