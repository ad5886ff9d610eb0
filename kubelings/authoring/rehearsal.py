"""A borrowed cluster with throwaway files and progress, so that proofs cost a learner nothing."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kubelings.checking.probes import Ran
from kubelings.cluster.backend import OnStep, Step
from kubelings.course.catalogue import Course
from kubelings.course.exercise import Exercise
from kubelings.course.workspace import Settings, Workspace
from kubelings.runner.connection import Cluster
from kubelings.runner.environment import learner_environment, link_programs
from kubelings.runner.judging import Judge
from kubelings.runner.scene_record import scene_file, scene_lock
from kubelings.runner.scenes import set_scene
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
        self.workspace.kubeconfig.unlink(missing_ok=True)
        self.cluster.mend_kubeconfig()
        set_scene(self.cluster, exercise, self._on_step)
        judge = Judge(self.cluster, exercise)
        judge.take_files()
        return judge

    def shell(self, script: str, folder: Path, exercise: Exercise) -> Ran:
        environment = learner_environment(self.workspace)
        environment["SOLUTION"] = str(exercise.solution_folder)
        with tempfile.TemporaryFile() as output:
            try:
                code = subprocess.run(
                    ["bash", "-e", "-c", script],
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=_SCRIPT_SECONDS,
                ).returncode
            except subprocess.TimeoutExpired:
                return Ran(False, f"still running after {_SCRIPT_SECONDS} s")
            output.seek(0)
            return Ran(code == 0, output.read().decode(errors="replace").strip())


@contextmanager
def rehearsal(owner: Workspace, course: Course, on_step: OnStep) -> Iterator[Rehearsal]:
    """Takes over the owner's cluster, whose scene must be set again afterwards."""
    waiting = Step("Waiting for another kubelings, which is using the cluster")
    with (
        locked(scene_lock(owner), lambda: on_step(waiting)),
        Cluster.up(owner, on_step) as borrowed,
        tempfile.TemporaryDirectory(prefix="kubelings-") as folder,
    ):
        scene_file(owner).unlink(missing_ok=True)
        scratch = Workspace(Path(folder))
        scratch.create(Settings(borrowed.backend.name, str(course.root)))
        (scratch.state / borrowed.backend.name).symlink_to(borrowed.backend.folder)
        link_programs(scratch, borrowed.backend.programs(on_step))
        with Cluster.connect(scratch) as cluster:
            yield Rehearsal(cluster, on_step)
