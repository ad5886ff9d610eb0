"""Which samples of a scrape make a node unfit. The reporter and `gpu judge` both ask here."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kubelings.addons.gpu.scrape import Sample
from kubelings.addons.gpu.vendors import AMD, NVIDIA, TRACKED_XIDS, XID_METRIC, Vendor, canonical

# What DCGM stores for blank, not found, not supported and no permission, in each number type.
BLANK_MARKERS = frozenset(
    float(base + offset)
    for base in (2147483632, 9223372036854775792, 140737488355328)
    for offset in range(4)
)

MAX_NAMED = 8


class FaultyReading(NamedTuple):
    card: str  # Empty for a metric of the whole host.
    metric: str
    value: float
    note: str = ""

    @property
    def place(self) -> str:
        return f"GPU {self.card}" if self.card else "host"

    def __str__(self) -> str:
        note = f" ({self.note})" if self.note else ""
        return f"{self.place}: {self.metric} is {self.value:.15g}{note}"


def findings(samples: Iterable[Sample], tracked: Collection[str]) -> list[FaultyReading]:
    return [_finding(sample) for sample in samples if _is_fault(sample, tracked)]


def vendors_in(samples: Iterable[Sample]) -> list[Vendor]:
    names = {canonical(sample.name) for sample in samples}
    signs = ((NVIDIA, "dcgm_"), (AMD, "gpu_"))
    return [vendor for vendor, sign in signs if any(name.startswith(sign) for name in names)]


def summary(found: Sequence[FaultyReading]) -> str:
    """Short enough for a condition's message, and empty if nothing was found."""
    more = f"; and {len(found) - MAX_NAMED} more" if len(found) > MAX_NAMED else ""
    return "; ".join(map(str, found[:MAX_NAMED])) + more


def _is_fault(sample: Sample, tracked: Collection[str]) -> bool:
    if not sample.value > 0 or sample.value in BLANK_MARKERS:  # NaN is not above zero.
        return False
    name = canonical(sample.name)
    # The XID metric holds the code of the latest error, not a count.
    return name in tracked and (name != canonical(XID_METRIC) or sample.value in TRACKED_XIDS)


def _finding(sample: Sample) -> FaultyReading:
    labels = sample.labels
    card = labels.get("gpu") or labels.get("gpu_id") or ""
    if card and "GPU_I_ID" in labels:
        card += f" (MIG instance {labels['GPU_I_ID']})"
    return FaultyReading(card, sample.name, sample.value, labels.get("err_msg", ""))
