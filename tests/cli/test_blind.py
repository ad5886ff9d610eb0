"""What a blind exercise hides, and what revealing it costs."""

EXERCISE = "first-toleration"
GOAL = "runs on worker-2"


def attempt(learner, exercise=EXERCISE):
    return learner.workspace.progress.read().of(exercise)


def test_each_clue_is_hidden_until_revealed_and_costs_one_hint(learner):
    learner.run("start", EXERCISE, "--blind")
    assert learner.json("check", expect=1) == {
        "exercise": EXERCISE,
        "verdict": "unsolved",
        "goals": [],
    }
    assert "--reveal" in learner.run("why", "plain-web", "--json", expect=2).stderr
    learner.run("reset")
    learner.file(EXERCISE, "pod.yaml").write_text("kind: [\n")
    shown = learner.run("check", expect=1).stdout
    assert "pod.yaml was not accepted" in shown and GOAL not in shown
    for _ in range(2):
        assert GOAL in learner.run("check", "--reveal", expect=1).stdout
    learner.run("why", "plain-web", expect=2)
    assert "workload=gpu" in learner.run("why", "plain-web", "--reveal").stdout
    assert "Hint 1 of 3" in learner.run("hint").stdout
    assert attempt(learner).hints == 3


def test_a_pass_ends_blindness_at_no_cost(learner):
    learner.run("start", EXERCISE, "--blind")
    solved = learner.workspace.course.find(EXERCISE).solution_folder / "pod.yaml"
    learner.file(EXERCISE, "pod.yaml").write_text(solved.read_text())
    assert learner.json("check", "--wait", "60")["goals"]
    learner.run("why", "plain-web")
    assert attempt(learner).hints == 0


def test_gpu_status_keeps_an_exercises_faults_to_itself(learner):
    learner.run("start", "xid-triage", "--blind")
    assert "hidden in an exercise" in learner.run("gpu", "status").stdout
    assert any(node["faults"] for node in learner.json("gpu", "status")["nodes"])
    assert attempt(learner, "xid-triage").hints == 0
    assert "hidden" not in learner.run("gpu", "status", "--reveal").stdout
    assert attempt(learner, "xid-triage").hints == 1


def test_an_incident_opens_blind_for_people_and_not_for_scripts(learner):
    def watched(*options):
        return learner.run("watch", "storage-incident", "--plain", *options, input="q").stdout

    assert "The goals are hidden" in watched()
    assert "The goals are hidden" in learner.run("check", expect=1).stdout
    assert learner.json("check", expect=1)["goals"]
    shown = watched("--no-blind")
    assert "Goals: 0 of" in shown and "control plane keeps" not in shown
    assert "Goals: 0 of" in watched()
    assert attempt(learner, "storage-incident").hints == 0
