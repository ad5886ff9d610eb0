"""A class that version 1 stored goes on. The files were written by that release."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from kubelings.classroom.learner.delivery import deliver_once
from kubelings.classroom.learner.membership import Membership
from tests.classroom.room import Room

STORED = Path(__file__).with_name("version-1")


def test_the_database_membership_plan_and_outbox_open_whole(tmp_path, student):
    (tmp_path / "class").mkdir()
    with closing(sqlite3.connect(tmp_path / "class" / "class.sqlite3")) as database:
        database.executescript((STORED / "class.sql").read_text())
    folder = shutil.copytree(STORED / "membership", student.workspace.state / "class")
    membership = Membership(student.workspace.state)
    assert membership.plan().exercises == ("first-toleration", "taint-gpu-node")
    with Room(tmp_path) as room:
        file = folder / "membership.json"
        file.write_text(file.read_text().replace(membership.credentials().url, room.url))
        delivery = deliver_once(membership)
        assert (room.code, room.board()["title"], delivery.sent) == ("THR6-8YT4", "Taints", 2)
        assert [each.message for each in delivery.announcements] == ["Break at ten"]
        assert room.row()["cells"] == [[True, 1, False], [False, 0, False]]
        assert room.row()["unmet"] == ["The node is tainted"]
        assert [hand["note"] for hand in room.board()["hands"]] == ["stuck"]
        assert room.post("sync", {"heard": 1}, membership.credentials().token).json() == {
            "acknowledged": [],
            "announcements": [{"number": 2, "message": "Break at ten", "exercise": ""}],
            "hand_raised": True,
            "plan": {"title": "Taints", "exercises": ["first-toleration", "taint-gpu-node"]},
        }
