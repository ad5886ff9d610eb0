"""The claims that prove a system, a fault and a composed drill."""

from collections.abc import Iterator, Sequence
from functools import partial

from kubelings.authoring.expectations import (
    SETTLE_SECONDS,
    Disproved,
    passes,
    require_untouched,
    stays_unsolved,
)
from kubelings.authoring.proving import Claim
from kubelings.authoring.rehearsal import Rehearsal
from kubelings.checking.drills.fault import Fault
from kubelings.course.catalogue import FaultFile
from kubelings.course.drill import Drill, DrillRequest
from kubelings.engine.drills.composing import compose, compose_alone
from kubelings.engine.drills.library import build_system
from kubelings.engine.drills.task import DrillTask
from kubelings.engine.drills.texts import write_drill
from kubelings.engine.judge import Judge
from kubelings.engine.settling import is_settled
from kubelings.kube.waiting import wait_for


def system_claims(stage: Rehearsal, name: str, seed: int) -> Iterator[Claim]:
    def is_healthy() -> None:
        system = build_system(stage.workspace.course.system_files[name], seed)
        passes(stage.begin(write_drill(DrillRequest(seed), name, system, [])))

    yield "passes with no fault", is_healthy


def fault_claims(stage: Rehearsal, file: FaultFile, seed: int) -> Iterator[Claim]:
    """Each claim has a seed of its own, so that the fault meets several systems and targets."""

    def begin(offset: int) -> tuple[Judge, Fault]:
        judge = stage.begin(compose_alone(stage.workspace.course, file, seed + offset))
        return judge, _faults_of(judge)[0]

    def is_repaired() -> None:
        judge, fault = begin(0)
        require_untouched(judge, may_meet_goals=False)
        stage.run(fault.guide().repair, judge.task.folder)
        passes(judge)

    def is_repaired_otherwise() -> None:
        judge, fault = begin(1)
        stage.run(fault.guide().other_repair, judge.task.folder)
        passes(judge)

    def is_not_repaired() -> None:
        judge, fault = begin(2)
        stage.run(fault.guide().wrong_repair, judge.task.folder)
        stays_unsolved(judge)

    yield "repair: starts unsolved with its symptom, and passes", is_repaired
    yield "right: its other repair", is_repaired_otherwise
    yield "wrong: its wrong repair", is_not_repaired


def drill_claims(stage: Rehearsal, request: DrillRequest) -> Iterator[Claim]:
    drill = compose(stage.workspace.course, request, stage.cluster.backend.name)
    for index, fault in enumerate(drill.faults):
        claim = f"{drill.system}: {fault.id} shows and fails when left out, and then all pass"
        yield claim, partial(_repair_last, stage, drill, index)


def _repair_last(stage: Rehearsal, drill: Drill, index: int) -> None:
    judge = stage.begin(drill)
    if index == 0:
        require_untouched(judge, may_meet_goals=False)
    last, fault = drill.faults[index], _faults_of(judge)[index]
    for other in drill.faults:
        if other is not last:
            stage.run(other.script, judge.task.folder)

    def shows() -> bool:
        cluster = judge.take_snapshot()
        return bool(fault.symptom(cluster)) and is_settled(cluster)

    if not wait_for(stage.cluster.cache, shows, 4 * SETTLE_SECONDS[stage.cluster.backend.name]):
        raise Disproved("its symptom does not show once the other faults are repaired")
    stays_unsolved(judge)
    if all(fault.goals(judge.snapshot)):
        raise Disproved("its goals are met without its repair")
    stage.run(last.script, judge.task.folder)
    passes(judge)


def _faults_of(judge: Judge) -> Sequence[Fault]:
    assert isinstance(judge.task, DrillTask)
    return judge.task.faults
