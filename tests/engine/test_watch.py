"""`watch`, driven as a script and in a real terminal."""

import os
import queue
import shutil
import subprocess
import threading

from kubelings.course.catalogue import Course
from kubelings.kube.objects import uid_of
from kubelings.modes import events, file_watch
from kubelings.modes.loop import WatchLoop
from kubelings.modes.practice import Practice
from tests.harness import PATIENCE, eventually, is_alive

SOLVED = Course().find("first-toleration").solution_folder / "pod.yaml"


def is_met(report, text):
    return any(text in goal["text"] and goal["met"] for goal in report["goals"])


def test_goals_tick_as_kubectl_works_and_the_course_moves_on(learner):
    with learner.watching("taint-gpu-node") as watch:
        first = watch.until()
        assert set(first) == {"exercise", "verdict", "goals"} and first["verdict"] == "unsolved"
        assert all(set(goal) == {"text", "met", "detail"} for goal in first["goals"])
        watch.press("n")
        learner.kubectl("taint", "node", "worker-2", "workload=gpu:NoSchedule")
        ticked = watch.until(lambda report: is_met(report, "has the taint"))
        assert (ticked["exercise"], ticked["verdict"]) == ("taint-gpu-node", "unsolved")
        learner.kubectl("rollout", "restart", "deployment", "web")
        watch.until_verdict("solved")
        assert [each["id"] for each in learner.json("list") if each["done"]] == ["taint-gpu-node"]
        watch.press("n")
        watch.until(lambda report: report["exercise"] == "first-toleration")
        watch.press("q")
        assert watch.process.wait(60) == 0


def test_a_killed_watch_resumes_its_scene_and_notices_a_save_by_rename(learner):
    with learner.watching("first-toleration") as watch:
        watch.until()
    before = uid_of(learner.cluster.api.get("Pod", "plain-web", "kubelings"))
    path = learner.file("first-toleration", "pod.yaml")
    with learner.watching() as watch, learner.watching() as twin:
        watch.process.stdin.close()
        assert watch.until()["exercise"] == twin.until()["exercise"] == "first-toleration"
        path.write_text(SOLVED.read_text().replace("  tolerations", "\ttolerations"))
        invalid = watch.until(lambda report: "is valid" in report["goals"][0]["text"])
        assert "exercises/first-toleration/pod.yaml:8: has a tab" in invalid["goals"][0]["detail"]
        shutil.copyfile(SOLVED, path.with_suffix(".new"))
        path.with_suffix(".new").replace(path)
        watch.until_verdict("solved")
        twin.until_verdict("solved")
        assert uid_of(learner.cluster.api.get("Pod", "plain-web", "kubelings")) == before

        learner.run("start", "taint-gpu-node")
        watch.until(lambda report: report["exercise"] == "taint-gpu-node")


def test_hints_and_moving_on_do_not_wait_for_a_learners_program(learner, tmp_path):
    pid_file = tmp_path / "pid"
    program = (
        f"import os, time\nopen({str(pid_file)!r}, 'w').write(str(os.getpid()))\ntime.sleep(999)"
    )
    heard, course = queue.SimpleQueue(), learner.workspace.course
    loop = WatchLoop(Practice(learner.workspace), course.find("write-a-scheduler"), heard.put)
    thread = threading.Thread(target=loop.run)

    def until(kind):
        before = []
        while not isinstance(event := heard.get(timeout=PATIENCE), kind):
            before.append(event)
        return before

    thread.start()
    try:
        until(events.Checked)
        learner.file("write-a-scheduler", "scheduler.py").write_text(program)
        pid = int(eventually(lambda: pid_file.exists() and pid_file.read_text()))
        loop.send(events.Command.HINT)
        until(events.HintShown)
        assert is_alive(pid)
        loop.send(events.Open("first-toleration"))
        assert not any(isinstance(event, events.Notice) for event in until(events.SceneReady))
        assert not is_alive(pid)
    finally:
        loop.send(events.Command.QUIT)
        thread.join()


def test_a_refused_file_stops_failing_once_kubectl_has_done_its_work(learner):
    path = learner.file("storage-incident", "orders.yaml")
    with learner.watching("storage-incident") as watch:
        watch.until()
        path.write_text(path.read_text().replace("ReadWriteOnce", "ReadWriteMany"))
        watch.until(lambda report: "holds data" in report["goals"][0]["detail"])
        learner.kubectl("scale", "deployment", "orders", "--replicas=0")
        learner.kubectl("replace", "--force", "-f", path)
        watch.until(lambda report: "holds data" not in report["goals"][0]["detail"])


def test_saves_are_found_by_polling_where_file_events_fail(tmp_path):
    """A folder that does not exist yet cannot be given an inotify watch."""
    changed, path = threading.Event(), tmp_path / "later" / "pod.yaml"
    watch = file_watch.FileWatch([path], changed.set)
    eventually(lambda: any(thread.name == "files" for thread in threading.enumerate()))
    path.parent.mkdir()
    path.write_text("saved")
    assert changed.wait(30)
    watch.stop()


def test_plain_watch_in_a_terminal(learner, tmux, tmp_path, monkeypatch):
    def shows(text):
        return eventually(lambda: text in (now := tmux("capture-pane", "-pJS-")) and now)

    monkeypatch.setenv("SHELL", "/bin/sh")
    tmux.run(learner.command("watch", "--plain", "first-toleration"), 80, 24)
    screen = shows("✗ Pod plain-web runs on worker-2 (Pending with no node)")
    assert "Your task" in screen and "simulated" in screen
    (way_in,) = [line.strip() for line in screen.splitlines() if "eval" in line]
    second = subprocess.run(
        ["sh", "-c", f"{way_in}\nkubectl get pods"],
        env={"PATH": os.defpath, "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "plain-web" in second.stdout, second.stderr
    tmux.press("h")
    shows("Hint 1 of 3")
    shutil.copyfile(SOLVED, learner.file("first-toleration", "pod.yaml"))
    assert "Updated Pod plain-web." in shows("Press n for the next exercise")
    tmux.press("x", "y")
    shows("Your edits are kept in")
    tmux.press("q")
    shows("ended with 0")
