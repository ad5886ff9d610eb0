"""The real program in a real terminal."""

import re
import shlex
import signal

import pytest

from kubelings.storage import locked
from tests.harness import eventually, is_alive


def have_ended(processes):
    return eventually(lambda: not any(is_alive(process.pid) for process in processes))


def test_an_exercise_is_played_through_the_shell_pane(student, tmux):
    tmux.run(student.command("watch", "turn-it-out"))
    tmux.shows("● squatter", "simulated nodes", "│ $")
    tmux.press("-l", "kubectl tai\t")
    tmux.shows("$ kubectl taint")
    tmux("set-buffer", "node worker-1 closed=yes:NoExecute")
    tmux("paste-buffer", "-p")
    tmux.press("Enter")
    tmux.shows("node/worker-1 tainted", "taint closed=yes:NoExecute", "✓ Solved.")
    tmux.press("Up", "Home")
    tmux.enter("echo again: ")
    tmux.shows("┃ again: kubectl taint node")
    tmux.enter("yes flood")
    tmux.shows("┃ flood")
    tmux.press("C-c")
    tmux.enter("clear; echo status $?")
    tmux.shows("status 0")
    tmux("resize-window", "-x", "80", "-y", "24")
    tmux.shows("1 Lesson")
    tmux.enter("echo $(stty size) cells; nohup sleep 999 >/dev/null 2>&1 &")
    tmux.shows("8 80 cells", "[1]")
    started = tmux.program().children(recursive=True)
    assert len(started) >= 2
    tmux.press("C-q")
    tmux.shows("ended with 0")
    assert have_ended(started)
    assert student.workspace.progress.read().of("turn-it-out").done
    assert student.cluster.still_answers()


def test_the_editor_and_a_full_screen_shell_borrow_the_terminal(student, tmux, monkeypatch):
    solved = student.workspace.course.find("let-it-in").solution_folder / "pod.yaml"
    editor = f'echo "editing $0"; read line; cp {shlex.quote(str(solved))} "$0"'
    monkeypatch.setenv("EDITOR", shlex.join(["sh", "-c", editor]))
    monkeypatch.setenv("NO_COLOR", "1")
    tmux.run(student.command("progress"), 80, 24)
    tmux.shows("Progress", "Let a pod in")
    tmux.press("Enter")
    tmux.shows("✗ trainer runs on worker-2", "\n$")
    assert not re.search(r"\x1b\[(\d+;)*([34][0-8]|9\d|10\d)[;m]", tmux("capture-pane", "-pe"))
    tmux.press("!")
    tmux.shows("Type `exit`", "\n$")
    tmux.enter("kubectl get pods; read line; exit")
    tmux.shows("trainer   0/1")
    tmux.press("Enter")
    tmux.shows("1 Lesson")
    tmux.press("e")
    tmux.shows("editing pod.yaml")
    tmux.press("C-c")
    tmux.shows("1 Lesson")
    tmux.press("e")
    eventually(lambda: "1 Lesson" not in tmux.screen())
    tmux.press("Enter")
    tmux.shows("✓ Solved.")
    program = tmux.program()
    started = [program, *program.children()]
    tmux("kill-server")
    assert have_ended(started)


def test_a_killed_window_leaves_no_shell_behind(student, tmux):
    tmux.run(student.command("watch", "turn-it-out"))
    tmux.shows("● squatter", "│ $")
    tmux.press("t")
    tmux.enter("kubectl get pods --watch")
    tmux.shows("squatter   1/1")
    started = tmux.program().children(recursive=True)
    assert len(started) >= 2
    tmux.program().kill()
    assert have_ended(started)
    assert student.json("check", expect=1)["exercise"] == "turn-it-out"


@pytest.mark.parametrize("how", ["q", "SIGTERM"])
def test_it_ends_cleanly_while_the_loop_is_stuck(offline_student, tmux, how):
    with locked(offline_student.workspace.state / "cluster.lock"):
        tmux.run(offline_student.command())
        tmux.shows("Give the pod a toleration.", "Waiting for another kubelings")
        tmux.press("q") if how == "q" else tmux.program().send_signal(signal.SIGTERM)
        tmux.shows(f"ended with {0 if how == 'q' else 143}")
    assert tmux("display", "-p", "#{alternate_on} #{mouse_any_flag}") == "0 0\n"
    assert tmux.screen().strip().startswith("ended with")


def test_a_dumb_terminal_gets_plain_text(offline_student, tmux):
    with locked(offline_student.workspace.state / "cluster.lock"):
        tmux.run(["env", "TERM=dumb", *offline_student.command()])
        tmux.shows("Let a pod in (taints/let-it-in)")
        assert tmux("display", "-p", "#{alternate_on}") == "0\n"
        tmux.press("q")
        tmux.shows("ended with 0")
