"""What the board and the projector show, worked out from the class's store."""

import json
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from kubelings.classroom.server.store import ClassStore
from kubelings.course.drill import DrillRequest

_PRESENT_SECONDS = 10  # `watch` gets in touch every two.
_GONE_SECONDS = 20 * 60  # A shut laptop must not top the list of the stuck all day.
_LISTED = 6


class Cell(NamedTuple):
    is_solved: bool
    hints: int
    solution_seen: bool


@dataclass(frozen=True)
class Row:
    id: int
    name: str
    has_left: bool
    exercise: str
    unmet: dict[str, float]  # Since when. Empty for an exercise that has once been passed.
    hand_at: float | None
    note: str
    reports: int
    seen_at: float
    cells: dict[str, Cell]


class Board:
    def __init__(self, store: ClassStore, titles: dict[str, str]) -> None:
        """`titles` has the instructor's exercises, in teaching order."""
        self._store = store
        self._titles = titles
        self._rows: dict[int, Row] = {}
        store.changed |= {row[0] for row in store.database.execute("SELECT id FROM learners")}

    def for_projector(self) -> dict[str, Any]:
        """Summarise with no names or notes, and only goals that several learners are failing."""
        state = self._summary(time.time())
        return state | {"failing": [each for each in state["failing"] if each["learners"] > 1]}

    def for_instructor(self) -> dict[str, Any]:
        state = self._summary(now := time.time())
        columns = [column["id"] for column in state["exercises"]]
        rows = sorted(self._rows.values(), key=lambda row: (row.has_left, row.name.casefold()))
        hands = sorted((row for row in rows if row.hand_at), key=lambda row: row.hand_at or 0)
        stuck = sorted(self._stuck(now), key=lambda row: min(row.unmet.values()))
        return state | {
            "learners": [self._grid_row(row, columns, now) for row in rows],
            "hands": [_entry(row) | {"since": row.hand_at, "note": row.note} for row in hands],
            "stuck": [_entry(row) for row in stuck[:_LISTED]],
            "projector_key": self._store.projector_key,
        }

    def choices(self) -> list[tuple[str, str]]:
        """What the room can be pointed at, the plan first."""
        ids = dict.fromkeys([*self._store.plan.exercises, *self._titles])
        return [(each, self._titles.get(each, each)) for each in ids]

    def _summary(self, now: float) -> dict[str, Any]:
        self._refresh()
        rows = [row for row in self._rows.values() if not row.has_left]
        announced = self._store.announcements()[::-1]
        failing = Counter((row.exercise, goal) for row in self._stuck(now) for goal in row.unmet)
        return {
            "now": now,
            "title": self._store.plan.title,
            "joined": len(rows),
            "present": sum(self._silence(row, now) < _PRESENT_SECONDS for row in rows),
            "hands_raised": sum(row.hand_at is not None for row in rows),
            "exercises": [self._column(exercise, rows) for exercise in self._columns()],
            "failing": [
                {"exercise": exercise, "goal": goal, "learners": learners}
                for (exercise, goal), learners in failing.most_common(_LISTED)
            ],
            "message": next((each.message for each in announced if each.message), ""),
            "pointer": next((each.exercise for each in announced if each.exercise), ""),
        }

    def _columns(self) -> list[str]:
        """The plan or else what was touched, and then the drill that the room is pointed at."""
        touched = set().union(*(row.cells for row in self._rows.values()))
        exercises = self._store.plan.exercises or [e for e in self._titles if e in touched]
        pointed = (each.exercise for each in self._store.announcements())
        return list(dict.fromkeys([*exercises, *filter(DrillRequest.parse, pointed)]))

    def _column(self, exercise: str, rows: list[Row]) -> dict[str, Any]:
        cells = [row.cells[exercise] for row in rows if exercise in row.cells]
        return {
            "id": exercise,
            "title": self._titles.get(exercise, exercise),
            "started": len(cells),
            "solved": sum(cell.is_solved for cell in cells),
            "solutions_seen": sum(cell.solution_seen for cell in cells),
        }

    def _grid_row(self, row: Row, columns: list[str], now: float) -> dict[str, Any]:
        presence = "here" if self._silence(row, now) < _PRESENT_SECONDS else "quiet"
        return {
            "id": row.id,
            "name": row.name,
            "presence": "left" if row.has_left else presence,
            "exercise": row.exercise,
            "unmet": list(row.unmet),
            "hand": row.hand_at is not None,
            "reports": row.reports,
            "cells": [row.cells.get(exercise) for exercise in columns],
        }

    def _stuck(self, now: float) -> list[Row]:
        rows = self._rows.values()
        return [row for row in rows if row.unmet and self._silence(row, now) < _GONE_SECONDS]

    def _silence(self, row: Row, now: float) -> float:
        return now - self._store.seen_at.get(row.id, row.seen_at)

    def _refresh(self) -> None:
        run, changed = self._store.database.execute, self._store.changed
        attempts = (
            "SELECT exercise, solved_at, hints, solution_seen FROM attempts WHERE learner = ?"
        )
        for learner in changed:
            if not (row := run("SELECT * FROM learners WHERE id = ?", (learner,)).fetchone()):
                continue
            cells = {
                exercise: Cell(solved_at is not None, hints, bool(solution_seen))
                for exercise, solved_at, hints, solution_seen in run(attempts, (learner,))
            }
            is_past = (cell := cells.get(row["exercise"])) and cell.is_solved
            copied = ("id", "name", "exercise", "hand_at", "note", "reports", "seen_at")
            self._rows[learner] = Row(
                has_left=row["token_digest"] is None,
                unmet={} if is_past else json.loads(row["unmet"]),
                cells=cells,
                **{name: row[name] for name in copied},
            )
        changed.clear()


def _entry(row: Row) -> dict[str, Any]:
    goal, since = min(row.unmet.items(), key=lambda item: item[1], default=("", None))
    return {"id": row.id, "name": row.name, "exercise": row.exercise, "goal": goal, "since": since}
