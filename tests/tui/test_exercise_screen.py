from kubelings.kube.objects import namespace_of
from tests.tui.window import LARGE, SMALL, watching, watching_held_up

PENDING = "2 nodes: a taint that the pod does not tolerate"


async def test_a_pending_pod_is_shown_and_explained_at_both_sizes(student):
    def forget_events():
        """How often the scheduler tries is its own affair."""
        for namespace in set(map(namespace_of, student.cluster.api.items("Event"))):
            student.cluster.api.delete_all("Event", namespace)

    async with watching(student, "let-it-in") as window:
        await window.shows("Pending: 1", "FailedScheduling", PENDING, "│ $")
        await window.matches("exercise-large", meanwhile=forget_events)
        await window.click("○ trainer")
        await window.shows("kubelings why trainer", "workload=gpu:NoSchedule", "smallest change")
        await window.press("escape")
        await window.pilot.resize_terminal(*SMALL)
        await window.press("1")
        await window.matches("exercise-small")
        await window.click("3 Cluster")
        await window.matches("cluster-small", meanwhile=forget_events)
        await window.press("w")
        await window.shows("0 of 4 nodes fit")
        student.kubectl("delete", "pod", "trainer")
        await window.shows("That pod no longer exists.")


async def test_the_course_is_played_to_its_end(student):
    solved = student.workspace.course.find("let-it-in").solution_folder / "pod.yaml"
    async with watching(student, "let-it-in") as window:
        await window.shows("✗ trainer runs on worker-2")
        await window.press("n")
        await window.shows("Not solved yet")
        window.app.clear_notifications()
        student.file("let-it-in", "pod.yaml").write_text(solved.read_text())
        await window.shows("● trainer", "✓ Solved.", "That was let-it-in.", "n next", "1/3 done")
        await window.press("n")
        await window.shows(
            "Turn a pod out", "● squatter", "cpu 250m/1500m", "exercises/turn-it-out"
        )
        assert "That was" not in window.text()
        student.kubectl("taint", "node", "worker-1", "closed=yes:NoExecute")
        await window.shows("taint closed=yes:NoExecute", "✓ squatter is gone", "✓ Solved.")
        await window.lacks("● squatter")
        await window.click("for the next exercise")
        await window.shows("You have finished", "2 solved", "1 more needs real containers")
        await window.press("l")
        await window.shows("Progress", "needs kind")


async def test_reset_asks_first_and_keeps_the_edits(student):
    file = student.file("let-it-in", "pod.yaml")
    original = file.read_text()
    async with watching(student, "let-it-in") as window:
        await window.shows("Pending: 1")
        file.write_text("kind: [\n")
        await window.shows("✗ Problem: pod.yaml was not accepted", "Goals: 0 of 1")
        await window.press("x")
        await window.shows("Reset this exercise?")
        await window.press("n", "c")
        await window.lacks("Reset this exercise?")
        assert file.read_text() == "kind: [\n"
        await window.press("x")
        await window.click("y  Yes")
        await window.shows("Your edits are kept")
        await window.lacks("was not accepted")
        await window.shows("Pending: 1")
    assert file.read_text() == original
    assert [kept.read_text() for kept in student.root.glob("backups/*/*/*")] == ["kind: [\n"]


async def test_a_broken_guard_is_seen_in_a_small_window_and_is_not_counted(student):
    async with watching(student, "let-it-in", SMALL) as window:
        await window.press("2")
        await window.shows("Guards, which must stay true\n ✓ worker-2 stays tainted\n")
        assert "control plane keeps" not in window.text()
        student.kubectl("taint", "node", "worker-2", "workload-")
        await window.shows("4 Events\n ✗ Broken guard: worker-2 stays")
        await window.press("1")
        await window.shows("Give the pod a toleration.", "\n ✗ Broken guard: worker-2 stays")
        await window.pilot.resize_terminal(*LARGE)
        await window.shows("Goals: 1 of 1")


async def test_words_from_the_cluster_are_neither_markup_nor_escape_codes(student):
    event = {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": "odd", "namespace": "kubelings"},
        "involvedObject": {"kind": "Pod", "name": "[b]x", "namespace": "kubelings"},
        "reason": "[/nothing]",
        "message": "[@click=app.quit]go[/] \x1b[2J",
    }
    async with watching(student, "turn-it-out") as window:
        await window.shows("● squatter")
        student.cluster.api.create(event)
        await window.shows("[/nothing] pod/[b]x [@click=app.quit]go[/] ?[2J")


async def test_hints_the_solution_and_the_list_work_while_the_cluster_is_awaited(student):
    async with watching_held_up(student) as (window, release):
        await window.shows("Give the pod a toleration.", "Waiting for another kubelings")
        await window.press("h")
        await window.shows("Hint 1 of 2", "Read the node.")
        await window.press("s")
        await window.shows("Show the solution?")
        await window.press("y")
        await window.shows("operator: Exists")
        await window.press("question_mark")
        await window.shows("Next hint", "For kubectl in another terminal")
        assert "Raise your hand" not in window.text()
        await window.press("escape", "l")
        await window.shows("solution seen · 1 hint")
        await window.press("j", "enter")
        await window.shows("Evict squatter")
        release()
        await window.shows("Evict squatter", "● squatter", "✗ worker-1 is closed")


async def test_a_lost_cluster_is_a_banner_and_r_repairs_it(offline_student):
    async with watching(offline_student, "let-it-in") as window:
        await window.shows("Your shell opens here once the cluster is up.")
        await window.shows("Pending: 1", "│ $")
        offline_student.take_down()
        await window.shows("No fault in your answer", "r repair", "nothing is judged")
        assert "✗ trainer" not in window.text()
        await window.press("r")
        await window.shows("✗ trainer runs on worker-2", "Pending: 1")
        assert "No fault" not in window.text()


async def test_keys_typed_in_the_shell_are_the_shells(student):
    async with watching(student, "let-it-in") as window:
        await window.shows("│ $")
        await window.click("kubectl get pod trainer")
        await window.shows("$ kubectl get pod trainer")
        await window.press("enter")
        await window.shows("trainer   0/1")
        await window.press(*"qhxn?1")
        await window.shows("$ qhxn?1")
        await window.press("ctrl+u", "f2", "k", "u")
        await window.shows("$ ku", "F2 leave the shell")
        await window.press("ctrl+u")
        window.app.exercise_screen.panes.shell.typed("seq 1001 1100\r")
        await window.shows("1100")
        await window.press("shift+pageup")
        await window.shows("1080")
        await window.press("ctrl+d")
        await window.shows("The shell has ended.", "h hint")
        await window.press("t", *"pwd", "enter")
        await window.shows("$ pwd", "/exercises/let-it-in ")
    assert student.workspace.progress.read().of("let-it-in").hints == 0
