"""A borrowed cluster with throwaway files and progress, so that proofs cost a learner nothing."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kubelings.checking.probes import CommandResult
from kubelings.cluster.backend import OnStep, Step
from kubelings.course.catalogue import Course
from kubelings.course.exercise import Exercise
from kubelings.course.workspace import Settings, Workspace
from kubelings.engine.connection import Cluster
from kubelings.engine.environment import learner_environment, link_programs
from kubelings.engine.judge import Judge
from kubelings.engine.processes import run_limited
from kubelings.engine.scene_record import scene_file, scene_lock
from kubelings.engine.scenes import set_scene
from kubelings.storage import locked

_SCRIPT_SECONDS = 240


class Rehearsal:
    def __init__(self, cluster: Cluster, on_step: OnStep) -> None:
        self.cluster = cluster
        self.workspace = cluster.workspace
        self._on_step = on_step

    def begin(self, exercise: Exercise) -> Judge:
        """A fresh scene, fresh files and a fresh kubeconfig."""
        shutil.rmtree(self.workspace.folder_of(exercise), ignore_errors=True)
        set_scene(self.cluster, exercise, self._on_step)
        judge = Judge(self.cluster, exercise)
        judge.take_files()
        return judge

    def shell(self, script: str, folder: Path, exercise: Exercise) -> CommandResult:
        environment = learner_environment(self.workspace)
        environment["SOLUTION"] = str(exercise.solution_folder)
        return run_limited(["bash", "-e", "-c", script], environment, _SCRIPT_SECONDS, folder)


@contextmanager
def rehearsal(owner: Workspace, course: Course, on_step: OnStep) -> Iterator[Rehearsal]:
    with (
        tempfile.TemporaryDirectory(prefix="kubelings-") as folder,
        borrowed_cluster(owner, Workspace(Path(folder)), str(course.root), on_step) as cluster,
    ):
        yield Rehearsal(cluster, on_step)


@contextmanager
def borrowed_cluster(
    owner: Workspace, guest: Workspace, course: str | None, on_step: OnStep
) -> Iterator[Cluster]:
    """Makes a new workspace on the owner's cluster, whose scene must be set again afterwards."""
    waiting = Step("Waiting for another kubelings, which is using the cluster")
    with locked(scene_lock(owner), lambda: on_step(waiting)), Cluster.up(owner, on_step) as lent:
        scene_file(owner).unlink(missing_ok=True)
        only = Course(Path(course) if course else None)
        guest.create(Settings(lent.backend.name, {only.name: only.location}))
        (guest.state / lent.backend.name).symlink_to(lent.backend.folder)
        link_programs(guest, lent.backend.programs(on_step))
        with Cluster.connect(guest) as cluster:
            cluster.repair_kubeconfig()
            yield cluster
