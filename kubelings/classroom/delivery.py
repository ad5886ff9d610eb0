"""Emptying the queue into the server. Run as a module, it does so once, for a command that left.

A report is deleted only when the server has acknowledged it, and the server applies each id only
once. Together those make it arrive exactly once, whichever side dies and whenever.
"""

import sys
import time
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from kubelings.classroom.client import Client, ServerAway
from kubelings.classroom.protocol import Announcement, Malformed, Plan, list_in
from kubelings.classroom.seat import Seat
from kubelings.errors import KubelingsError


@dataclass(frozen=True)
class Delivery:
    sent: int
    announcements: list[Announcement]
    is_hand_raised: bool


def deliver(seat: Seat, client: Client, token: str, heard: int) -> Delivery:
    """With nothing queued it still asks, to hear what came after announcement `heard`."""
    sent = 0
    while True:
        batch = seat.oldest_reports()
        reports = [asdict(report) for report in batch.values()]
        answer = client.post(
            "sync", {"now": time.time(), "heard": heard, "reports": reports}, token
        )
        try:
            stored = list_in(answer, "acknowledged", str, len(batch))
            if stored != [report.id for report in batch.values()]:
                raise Malformed("the reports were not acknowledged")
            plan = Plan.parse(answer.get("plan"))
            news = list(map(Announcement.parse, list_in(answer, "announcements", dict, 100)))
        except Malformed as error:
            raise ServerAway(
                f"The answer from {client.url} makes no sense: {error}.",
                "Use the same version of kubelings as your instructor.",
            ) from None
        for path in batch:
            path.unlink(missing_ok=True)
        sent += len(batch)
        if not batch or not seat.waiting():
            seat.keep_plan(plan)
            return Delivery(sent, news, answer.get("hand_raised") is True)


def deliver_once(seat: Seat, seconds: float = 10) -> Delivery:
    member = seat.membership()
    with closing(Client(member.url, member.fingerprint, seconds)) as client:
        return deliver(seat, client, member.token, seat.heard())


if __name__ == "__main__":
    with suppress(KubelingsError, OSError):
        deliver_once(Seat(Path(sys.argv[1])))
