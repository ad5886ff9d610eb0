"""A drill's alert, lesson, hints and debrief, from those of its faults."""

from collections.abc import Sequence

from kubelings.checking.drills.fault import Guide
from kubelings.checking.drills.statement import statement_of
from kubelings.checking.drills.system import System
from kubelings.course.drill import ChosenFault, Drill, DrillRequest
from kubelings.engine.drills.hiding import may_be_hidden
from kubelings.engine.drills.library import AimedFault, blaming

_LESSON = """\
You are on call for {title}, and have been paged:

{alerts}

## Your task

Make all of this true again. There may be several faults, and one may hide another.

{statement}"""


def write_drill(
    request: DrillRequest, name: str, system: System, chosen: Sequence[AimedFault]
) -> Drill:
    # In the order that they come to light.
    chosen = sorted(chosen, key=lambda each: each.fault.stage)
    faults = [each.fault for each in chosen]
    guides, alerts = [], set()
    for each in chosen:
        with blaming(each.file.path):
            guides.append(each.fault.guide())
            is_hidden = may_be_hidden(each.fault, faults)
            alerts.add(each.fault.app.complaint if is_hidden else each.fault.alert())
    bullets = "\n".join(f"- {alert}" for alert in sorted(alerts))
    return Drill(
        id=request.id,
        seed=request.seed,
        system=name,
        title=f"On call for {system.title}",
        faults=[
            ChosenFault(each.file.id, each.file.topic, each.fault.target, guide.repair)
            for each, guide in zip(chosen, guides, strict=True)
        ],
        needs_containers=any(fault.needs_containers for fault in faults),
        alert=" ".join(sorted(alerts)),
        lesson=_LESSON.format(title=system.title, alerts=bullets, statement=statement_of(system)),
        hints=_hints(guides),
        debrief="\n\n".join(
            f"**{each.file.id}** ({each.file.topic}). {guide.cause}\n\n"
            f"How it showed, with no other fault in the way: {guide.found_by}"
            for each, guide in zip(chosen, guides, strict=True)
        ),
    )


def _hints(guides: Sequence[Guide]) -> list[str]:
    """Every fault's gentlest hint comes first, since any of them may be the one that is left."""
    return [
        *(guide.hints[level] for level in (0, 1) for guide in guides),
        *(f"{guide.hints[2]}\n\n```sh\n{guide.repair}\n```" for guide in guides),
    ]
