"""Loading the faults and systems of a workspace's courses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kubelings.checking.drills.fault import Fault
from kubelings.checking.drills.system import Site, System
from kubelings.course.catalogue import ExerciseIndex, FaultFile
from kubelings.course.metadata import CONTAINERS
from kubelings.engine.check_module import CheckModule
from kubelings.errors import BadFile, KubelingsError
from kubelings.kube.objects import Obj


@dataclass(frozen=True)
class AimedFault:
    """A fault of the course, aimed at one part of a system."""

    file: FaultFile
    fault: Fault


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report a failure of a course's code at its line."""
    try:
        yield
    except (KubelingsError, OSError):
        raise
    except Exception as error:
        raise CheckModule(path).blame(error) from error


def fault_class(file: FaultFile) -> type[Fault]:
    found = CheckModule(file.path).subclasses(Fault)
    if len(found) != 1 or not hasattr(found[0], "stage"):
        raise BadFile(str(file.path), None, "must define one subclass of Fault, with a `stage`")
    return found[0]


def aim(file: FaultFile, system: System) -> list[AimedFault]:
    """Every way in which the fault can break this system."""
    with blaming(file.path):
        candidates = fault_class(file).candidates(system)
        return [AimedFault(file, fault) for fault in candidates if fault.applies()]


def build_system(path: Path, seed: int) -> System:
    with blaming(path):
        system = CheckModule(path).function("build")(Site.of(seed))
    if not isinstance(system, System):
        raise BadFile(str(path), None, "its `build` must return a System")
    return system


def describe_faults(course: ExerciseIndex) -> list[Obj]:
    return [
        {
            "id": file.id,
            "topic": file.topic,
            "needs": [CONTAINERS] if fault_class(file).needs_containers else [],
        }
        for file in course.fault_files.values()
    ]
