"""A damaged log gives an incomplete history, and never an error."""

import threading

import pytest

from kubelings.cluster.audit import LOG_FILE, LOG_FOLDER, LocalLog
from kubelings.engine.history import HistoryReader
from tests.objects import plain


@pytest.fixture(scope="module")
def recorded(shared_embedded):
    """A mark, and the real log that ends with two writes after it: two lines for each."""
    cluster = shared_embedded.cleared()
    while True:  # Once more, if the log was rotated just then.
        mark = cluster.history.mark()
        for name in "ab":
            cluster.learner_api.apply(plain("ConfigMap", name))
        assert cluster.history.since(mark).is_complete
        lines = (cluster.backend.folder / LOG_FOLDER / LOG_FILE).read_bytes().splitlines(True)
        if len(lines) >= 5:
            return mark, lines


@pytest.fixture
def log(tmp_path):
    (tmp_path / LOG_FOLDER).mkdir()
    return tmp_path / LOG_FOLDER / LOG_FILE


def read(log, mark):
    history = HistoryReader(None, LocalLog(log.parent.parent)).since(mark)
    return "".join(action.name for action in history.actions), history.is_complete


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda lines: lines, ("ab", True)),
        (lambda lines: [], ("", False)),
        (lambda lines: lines[-2:], ("", False)),
        (lambda lines: [*lines[:-1], lines[-1][:50]], ("a", False)),
        (lambda lines: [*lines[:-3], b"\xff\x00{\n", *lines[-2:]], ("b", False)),
        (lambda lines: [*lines, b"[]\n", b'{"requestURI": 1}\n'], ("ab", False)),
    ],
    ids=["whole", "emptied", "rotated-away", "cut-short", "garbled", "not-events"],
)
def test_what_a_damaged_log_gives(recorded, log, damage, expected):
    mark, lines = recorded
    log.write_bytes(b"".join(damage(lines)))
    assert read(log, mark) == expected


def test_a_missing_log_or_a_bad_mark(recorded, log):
    mark, lines = recorded
    assert read(log, mark) == ("", False)
    log.write_bytes(b"".join(lines))
    for bad in (None, "now", {}, {"offset": -1}, {"offset": 10**30}, {"offset": "x"}):
        assert read(log, bad) == ("", False)


def test_a_write_whose_outcome_is_not_logged_yet_is_waited_for(recorded, log):
    mark, lines = recorded
    log.write_bytes(b"".join(lines[:-1]))
    with log.open("ab", buffering=0) as file:
        threading.Timer(0.1, file.write, [lines[-1]]).start()
        assert read(log, mark) == ("ab", True)
