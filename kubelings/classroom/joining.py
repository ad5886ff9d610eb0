"""Entering a class and leaving it."""

import re
from contextlib import closing

from kubelings.classroom.client import Client, ServerAway, class_url
from kubelings.classroom.delivery import deliver
from kubelings.classroom.link import next_in_plan
from kubelings.classroom.protocol import Malformed, Plan, learner_name, plain_code, text_in
from kubelings.classroom.seat import Membership, Seat
from kubelings.classroom.text import one_line
from kubelings.course.workspace import Workspace
from kubelings.errors import BadInput, KubelingsError
from kubelings.storage import CorruptRecord

BRIEF_SECONDS = 3  # For what is done whether the server answers or not.


def application(url: str, code: str, name: str, fingerprint: str) -> Membership:
    """What was typed, checked before anything is made or sent."""
    url, fingerprint = class_url(url), fingerprint.replace(":", "").strip().lower()
    if fingerprint and not (url.startswith("https:") and re.fullmatch("[0-9a-f]{64}", fingerprint)):
        raise BadInput(
            "--fingerprint needs 64 hexadecimal digits, and an https address.",
            "Copy the instructor's whole join line.",
        )
    try:
        name = learner_name(name)
    except Malformed as error:
        raise BadInput(f"That name will not do: {error}.", "Choose another --name.") from None
    if name == "YOUR NAME":
        raise BadInput("YOUR NAME is only a place holder.", "Put your own name after --name.")
    return Membership(url, fingerprint, plain_code(code), name, token="")


def join(workspace: Workspace, wanted: Membership) -> tuple[Membership, Plan]:
    """Joining the same class again, at any address and by any name, keeps one's place in it."""
    seat = Seat(workspace.state)
    try:
        before = seat.membership()
    except (BadInput, CorruptRecord):
        before = None
    held = before.token if before and before.code == wanted.code else ""
    if before and not held and (unsent := len(seat.waiting())):
        raise BadInput(
            f"This workspace has unsent reports ({unsent}) for a class with another code.",
            "Send them with `kubelings class sync`, or drop them with `kubelings class leave`.",
        )
    with closing(Client(wanted.url, wanted.fingerprint)) as client:
        answer = client.post("join", {"code": wanted.code, "name": wanted.name}, held)
    try:
        plan, token = Plan.parse(answer.get("plan")), text_in(answer, "token")
        name = one_line(text_in(answer, "name"), 100)
        if not re.fullmatch(r"[A-Za-z0-9_-]{20,200}", token):
            raise Malformed("no token came")
    except Malformed as error:
        raise ServerAway(
            f"{wanted.url} answers, but not as a class does: {error}.", "Check the address."
        ) from None
    if not held:
        seat.vacate()
    seat.take(member := Membership(wanted.url, wanted.fingerprint, wanted.code, name, token))
    seat.keep_plan(plan)
    if not workspace.progress.read().current and (first := next_in_plan(workspace, plan.exercises)):
        with workspace.progress.changing() as progress:
            progress.current = first.id
    return member, plan


def leave(seat: Seat) -> int | None:
    """Always succeeds. If the server could not be told, returns how many reports were dropped."""
    try:
        member = seat.membership()
        with closing(Client(member.url, member.fingerprint, BRIEF_SECONDS)) as client:
            deliver(seat, client, member.token, seat.heard())
            client.post("leave", {}, member.token)
    except KubelingsError:
        return len(seat.waiting())
    finally:
        seat.vacate()
    return None
