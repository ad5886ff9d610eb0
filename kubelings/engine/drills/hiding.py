"""Which of a drill's faults cannot show until another is repaired."""

from collections.abc import Iterable

from kubelings.checking.drills.fault import Fault, Stage


def may_be_hidden(fault: Fault, faults: Iterable[Fault]) -> bool:
    """Whether one of these faults may stop its app's pods at an earlier stage."""
    return fault.stage is not Stage.AUDIT and any(
        other.stage < fault.stage and fault.app in other.affects() for other in faults
    )
