"""Who is in the class and what each has done: reports, applied to the database."""

import hashlib
import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from itertools import count

import msgspec
from msgspec.structs import asdict, replace

from kubelings.classroom.protocol import Announcement, ClassPlan, LearnerReport, ReportKind

MAX_LEARNERS = 2000
MAX_ATTEMPTS = 500  # For one learner, whose course may not be the instructor's.
CLUSTER_TROUBLE = "Their cluster does not answer"
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # No look-alikes: it is read off a wall.
_MESSAGES_FOR_LATECOMERS = 20

# What is known only grows, so that a learner's `reset --all` costs the instructor nothing.
_RECORD_ATTEMPT = """
INSERT INTO attempts VALUES (:learner, :exercise, :solved_at, :seconds, :hints, :solution_seen)
ON CONFLICT (learner, exercise) DO UPDATE SET
    solved_at = coalesce(solved_at, :solved_at),
    seconds = CASE WHEN solved_at IS NULL THEN max(seconds, :seconds) ELSE seconds END,
    hints = max(hints, :hints),
    solution_seen = max(solution_seen, :solution_seen)
"""


class ClassStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self._run = database.execute
        self.changed: set[int] = set()  # Learners whom the board has yet to read again.
        self.seen_at: dict[int, float] = {}  # Mere presence is not worth a write to disk.
        letters = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
        self.code = self.setting("code", f"{letters[:4]}-{letters[4:]}")
        self.instructor_key = self.setting("instructor_key", secrets.token_urlsafe(24))
        self.projector_key = self.setting("projector_key", secrets.token_urlsafe(12))
        self.plan = msgspec.json.decode(self.setting("plan", "{}"), type=ClassPlan)

    def setting(self, name: str, at_first: str) -> str:
        self._run("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, at_first))
        return str(self._run("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()[0])

    def change_setting(self, name: str, value: str) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def change_plan(self, plan: ClassPlan) -> None:
        self.change_setting("plan", msgspec.json.encode(plan).decode())
        self.plan = plan

    def owner_of(self, token: str) -> int | None:
        query = "SELECT id FROM learners WHERE token_digest = ?"
        row = self._run(query, (_digest(token),)).fetchone()
        return row[0] if row else None

    def is_full(self) -> bool:
        return bool(self._run("SELECT count(*) FROM learners").fetchone()[0] >= MAX_LEARNERS)

    def enrol(self, name: str, token: str) -> tuple[str, str]:
        """Add a learner, or rename one who has a token. Returns the name shown, and a token."""
        learner = self.owner_of(token)
        others = self._run("SELECT name FROM learners WHERE id IS NOT ?", (learner,))
        taken = {row[0] for row in others}
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        name = next(each for each in names if each not in taken)
        if learner:
            self._update(learner, name=name)
            return name, token
        token = secrets.token_urlsafe(32)
        insert = "INSERT INTO learners (token_digest, name, seen_at) VALUES (?, ?, ?)"
        self.changed.add(self._run(insert, (_digest(token), name, time.time())).lastrowid or 0)
        return name, token

    def release(self, learner: int) -> None:
        self._update(learner, token_digest=None, hand_at=None, note="", exercise="", unmet="{}")

    def clear_hand(self, learner: int) -> None:
        self._update(learner, hand_at=None, note="")

    def is_hand_raised(self, learner: int) -> bool:
        return self._learner(learner)["hand_at"] is not None

    def record(self, learner: int, reports: Iterable[LearnerReport], clock_offset: float) -> None:
        """Apply reports. Each is stored with its receipt, so one sent twice counts once."""
        now = time.time()
        for report in reports:
            receipt = self._run(
                "INSERT OR IGNORE INTO receipts VALUES (?, ?)", (learner, report.id)
            )
            if receipt.rowcount:
                at = min(max(report.at + clock_offset, 1), now)
                self._apply(learner, replace(report, at=at), now)

    def announce(self, message: str = "", exercise: str = "") -> None:
        self._run("INSERT INTO announcements VALUES (NULL, ?, ?)", (message, exercise))

    def announcements(self, after: int = 0) -> list[Announcement]:
        """List the latest messages, and the last exercise that was pointed at."""
        query = "SELECT * FROM announcements WHERE number > ? AND {} != '' ORDER BY 1 DESC LIMIT ?"
        rows = [
            *self._run(query.format("message"), (after, _MESSAGES_FOR_LATECOMERS)),
            *self._run(query.format("exercise"), (after, 1)),
        ]
        return [Announcement(*row) for row in sorted(map(tuple, rows))]

    def _apply(self, learner: int, report: LearnerReport, now: float) -> None:
        row = self._learner(learner)
        if report.exercise and self._may_record(learner, report.exercise):
            solved_at = report.at if report.kind is ReportKind.PASSED else None
            self._run(
                _RECORD_ATTEMPT, asdict(report) | {"learner": learner, "solved_at": solved_at}
            )
        self._update(
            learner, reports=row["reports"] + 1, seen_at=now, **_changed_columns(row, report)
        )

    def _may_record(self, learner: int, exercise: str) -> bool:
        query = "SELECT count(*) FROM attempts WHERE learner = ? AND exercise != ?"
        return bool(self._run(query, (learner, exercise)).fetchone()[0] < MAX_ATTEMPTS)

    def _learner(self, learner: int) -> sqlite3.Row:
        row: sqlite3.Row = self._run("SELECT * FROM learners WHERE id = ?", (learner,)).fetchone()
        return row

    def _update(self, learner: int, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._run(f"UPDATE learners SET {assignments} WHERE id = ?", (*columns.values(), learner))
        self.changed.add(learner)


def _changed_columns(row: sqlite3.Row, report: LearnerReport) -> dict[str, object]:
    """The columns of a learner's row that the report changes."""
    is_same_exercise = row["exercise"] == report.exercise
    match report.kind:
        case ReportKind.HAND_UP:  # A new note keeps its place in the queue.
            return {"hand_at": row["hand_at"] or report.at, "note": report.note or row["note"]}
        case ReportKind.HAND_DOWN:
            return {"hand_at": None, "note": ""}
        case ReportKind.HINT | ReportKind.SOLUTION:  # These may be asked for any exercise.
            return {"exercise": row["exercise"] or report.exercise}
        case ReportKind.OPENED if is_same_exercise:
            return {}
    since = json.loads(row["unmet"]) if is_same_exercise else {}
    goals = (CLUSTER_TROUBLE,) if report.kind is ReportKind.TROUBLE else report.unmet
    unmet = {goal: since.get(goal, report.at) for goal in goals}
    return {"exercise": report.exercise, "unmet": json.dumps(unmet)}


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
