"""Workshops: the class server, its board, and the learner's link to it.

Commands that must stay fast come in by the functions here, which import nothing more unless the
workspace has joined a class.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kubelings.classroom.learner.link import ClassLink
    from kubelings.classroom.learner.reporting import ClassReporter
    from kubelings.course.workspace import Workspace


def membership_file(state: Path) -> Path:
    return state / "class" / "membership.json"


def reporter_for(workspace: "Workspace") -> "ClassReporter | None":
    if not membership_file(workspace.state).exists():
        return None
    from kubelings.classroom.learner.reporting import ClassReporter

    return ClassReporter(workspace)


def link_for(workspace: "Workspace") -> "ClassLink | None":
    if not membership_file(workspace.state).exists():
        return None
    from kubelings.classroom.learner.link import ClassLink

    return ClassLink(workspace)
