"""Which scene is on the cluster. Kept in the workspace, where kubectl cannot wreck it."""

import uuid
from dataclasses import dataclass, field
from pathlib import Path

from kubelings.checking.snapshot import InitialState
from kubelings.course.workspace import Workspace
from kubelings.storage import read_disposable_record, write_record


@dataclass
class SceneRecord:
    exercise: str
    cluster: str
    memory: InitialState
    # For each of the learner's files, fingerprints of what has been taken from it so far.
    taken: dict[str, list[str]]
    setting: str = field(default_factory=lambda: uuid.uuid4().hex)  # New each time it is set.

    def save(self, workspace: Workspace) -> None:
        write_record(scene_file(workspace), vars(self) | {"memory": vars(self.memory)})


def scene_file(workspace: Workspace) -> Path:
    return workspace.state / "scene.json"


def scene_lock(workspace: Workspace) -> Path:
    return workspace.state / "scene.lock"


def load_scene(workspace: Workspace, cluster_uid: str) -> SceneRecord | None:
    record = read_disposable_record(scene_file(workspace)) or {}
    if record.get("cluster") != cluster_uid:
        return None
    try:
        return SceneRecord(memory=InitialState(**record.pop("memory")), **record)
    except (KeyError, TypeError):
        return None
