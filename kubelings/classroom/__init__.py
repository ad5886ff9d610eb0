"""Workshops: the class server, its board, and the learner's link to it.

Commands that must stay fast come in by the functions here, which import nothing more unless the
workspace has joined a class.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kubelings.classroom.link import ClassLink
    from kubelings.classroom.reporting import Reporter
    from kubelings.course.workspace import Workspace


def membership_file(state: Path) -> Path:
    return state / "class" / "membership.json"


def reporter_for(workspace: "Workspace") -> "Reporter | None":
    if not membership_file(workspace.state).exists():
        return None
    from kubelings.classroom.reporting import Reporter

    return Reporter(workspace)


def link_for(workspace: "Workspace") -> "ClassLink | None":
    if not membership_file(workspace.state).exists():
        return None
    from kubelings.classroom.link import ClassLink

    return ClassLink(workspace)
