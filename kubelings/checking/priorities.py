"""Priorities as the scheduler sees them: the number that each pod was given when it was made."""

from kubelings.checking.goals import Goal
from kubelings.checking.workloads import Controller
from kubelings.kube.objects import dig

HIGHEST_FOR_USERS = 1_000_000_000


def ranks_between(workload: Controller, claim: str, above: int, below: int) -> Goal:
    """Each of its pods has a priority strictly between the two, and may preempt."""
    priorities = sorted({dig(pod, "spec", "priority", default=0) for pod in workload.pods})
    if any(dig(pod, "spec", "preemptionPolicy") == "Never" for pod in workload.pods):
        return workload.goal(claim, False, "its class never preempts")
    is_met = bool(priorities) and all(above < priority < below for priority in priorities)
    seen = f"priority {', '.join(map(str, priorities))}" if priorities else "no pods"
    return workload.goal(claim, is_met, seen)
