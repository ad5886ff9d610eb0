"""What a learner can open: an exercise or a drill."""

from typing import TypeAlias

from kubelings.course.drill import Drill
from kubelings.course.exercise import Exercise

Assignment: TypeAlias = Exercise | Drill
