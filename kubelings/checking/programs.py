"""Judging a program that the learner writes, by what one run of it does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kubelings.checking.errors import CheckError
from kubelings.checking.goals import Goal
from kubelings.checking.scene import Scene
from kubelings.checking.snapshot import Snapshot


@dataclass(frozen=True)
class Program:
    """A Python file of the learner's, which is tried each time that it is saved.

    `trial(scene, run)` prepares the cluster, calls `run()`, and returns for each of the `claims`
    what was wrong, or "". It returns nothing if the program could not be tried. `run()` gives the
    last line of the program's output if it failed or took more than `seconds`, and otherwise "".
    """

    file: str
    claims: Sequence[str]
    trial: Callable[[Scene, Callable[[], str]], Mapping[str, str]]
    seconds: float = 30

    def on_save(self, scene: Scene) -> None:
        """Try the program. Make this the check file's `on_save`."""

        def run() -> str:
            ran = scene.run_program(self.file, seconds=self.seconds)
            return "" if ran.succeeded else ran.output.rpartition("\n")[2] or "it failed"

        # An earlier run must not count if this trial breaks off.
        others = {
            claim: fault
            for claim, fault in scene.notes.get("faults", {}).items()
            if claim not in self.claims
        }
        scene.notes["faults"] = others
        faults = self.trial(scene, run)
        if faults and (odd := faults.keys() ^ set(self.claims)):
            raise CheckError(f"the trial and the claims of {self.file} differ on {sorted(odd)}")
        scene.notes["faults"] = others | dict(faults)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        """One goal for each claim, which reads `<file> <claim>`."""
        faults = cluster.notes.get("faults", {})
        for claim in self.claims:
            fault = faults.get(claim, "not run yet: save a change to it")
            yield Goal(f"{self.file} {claim}", not fault, fault or "seen in its last run")
