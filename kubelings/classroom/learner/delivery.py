"""Emptying the queue into the server. Run as a module, it does so once, for a command that left.

A report is deleted only when the server has acknowledged it, and the server applies each id only
once. Together those make it arrive exactly once, whichever side dies and whenever.
"""

import sys
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from kubelings.classroom.learner.client import ClassClient, ClassUnreachable
from kubelings.classroom.learner.failures import logging_failure
from kubelings.classroom.learner.membership import Membership
from kubelings.classroom.protocol import Announcement, SyncRequest, SyncResponse
from kubelings.log import start_logging


@dataclass(frozen=True)
class Delivery:
    sent: int
    announcements: list[Announcement]
    is_hand_raised: bool


def deliver(membership: Membership, client: ClassClient, token: str, heard: int) -> Delivery:
    """Send every queued report, and fetch the announcements after number `heard`."""
    sent = 0
    while True:
        batch = membership.oldest_reports()
        request = SyncRequest(time.time(), heard, tuple(batch.values()))
        response = client.post("sync", request, SyncResponse, token)
        if response.acknowledged != [report.id for report in batch.values()]:
            raise ClassUnreachable(
                f"{client.url} did not acknowledge the reports.",
                "Use the same version of kubelings as your instructor.",
            )
        for path in batch:
            path.unlink(missing_ok=True)
        sent += len(batch)
        if not batch or not membership.waiting():
            membership.save_plan(response.plan)
            return Delivery(sent, response.announcements, response.hand_raised)


def deliver_once(membership: Membership, seconds: float = 10) -> Delivery:
    credentials = membership.credentials()
    with closing(ClassClient(credentials.url, credentials.fingerprint, seconds)) as client:
        return deliver(membership, client, credentials.token, membership.heard())


if __name__ == "__main__":
    state = Path(sys.argv[1])
    start_logging(lambda: state)
    with logging_failure("class offline, so reports stay queued"):
        deliver_once(Membership(state))
