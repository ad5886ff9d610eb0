import json

import msgspec
import pytest

from kubelings.errors import EnvironmentFailed
from kubelings.storage import (
    CorruptRecord,
    Record,
    read_disposable_struct,
    read_struct,
    write_struct,
)


class Score(msgspec.Struct):
    points: int = 0


class Scores(Record):
    MIGRATIONS = (lambda old: {"scores": {"only": {"points": old["points"]}}},)
    scores: dict[str, Score]


def stored(tmp_path, **fields):
    (tmp_path / "a.json").write_text(json.dumps(fields))
    return tmp_path / "a.json"


def test_an_old_version_is_migrated_and_written_as_the_current_one(tmp_path):
    path = stored(tmp_path, version=1, points=3)
    write_struct(path, read_struct(path, Scores), keep_unknown=True)
    assert json.loads(path.read_text()) == {"version": 2, "scores": {"only": {"points": 3}}}


def test_unknown_fields_outlive_a_rewrite_but_removed_entries_do_not(tmp_path):
    path = stored(tmp_path, version=2, theme="dark", scores={"a": {"due": 7}, "b": {"due": 8}})
    write_struct(path, Scores({"a": Score(1)}), keep_unknown=True)
    expected = {"version": 2, "theme": "dark", "scores": {"a": {"points": 1, "due": 7}}}
    assert json.loads(path.read_text()) == expected


def test_a_newer_version_is_neither_read_nor_overwritten(tmp_path):
    path = stored(tmp_path, version=3)
    with pytest.raises(EnvironmentFailed, match="newer kubelings"):
        read_disposable_struct(path, Scores)
    with pytest.raises(EnvironmentFailed, match="newer kubelings"):
        write_struct(path, Scores({}))
    assert path.read_text() == '{"version": 3}'


@pytest.mark.parametrize("fields", [{"version": 1}, {"version": 2, "scores": 3}, {"scores": {}}])
def test_damage_is_an_error_or_for_disposable_state_a_log_line(tmp_path, caplog, fields):
    path = stored(tmp_path, **fields)
    with pytest.raises(CorruptRecord):
        read_struct(path, Scores)
    assert read_disposable_struct(path, Scores) is None
    assert f"{path} is damaged" in caplog.text
