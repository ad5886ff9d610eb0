"""Writes schemas/ from the structs that validate each file. A test keeps the folder current."""

import json
from pathlib import Path

import msgspec

from kubelings.addons.schema import AddonSpec
from kubelings.authoring.trials import Trials
from kubelings.classroom.server.plans import PlanFile
from kubelings.course.metadata import CourseMetadata, ExerciseMetadata
from kubelings.engine.steps import SceneStep

FOLDER = Path(__file__).parent.parent / "schemas"
SCHEMAS = {
    "addon": AddonSpec,
    "course": CourseMetadata,
    "exercise": ExerciseMetadata,
    "plan": PlanFile,
    "scene": SceneStep,
    "trials": Trials,
}


def files():
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        FOLDER / f"{name}.schema.json": json.dumps(dialect | msgspec.json.schema(schema), indent=2)
        + "\n"
        for name, schema in SCHEMAS.items()
    }


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, "utf-8")
