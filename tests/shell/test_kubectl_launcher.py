"""The workspace's kubectl reaches its own cluster or refuses, whoever calls it."""

import os
import shutil
import subprocess

import pytest

from tests.harness import Learner


def launch(learner, line, **environment):
    command = ["sh", "-c", f'"$0" {line}', learner.workspace.bin_dir / "kubectl"]
    options = {"env": os.environ | environment, "cwd": learner.root, "timeout": 60}
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_every_spelling_of_a_redirection_is_refused(learner, home):
    for line in (
        "--kubeconfig ~/prod get pods",
        "get pods --kubeconfig=$HOME/prod",
        "get pods --server $DECOY",
        "get pods --server=$DECOY",
        "-s $DECOY get pods",
        "get pods -s=$DECOY",
        "get pods -s$DECOY",
        "get pods -As $DECOY",
        "logs web -fs$DECOY",
    ):
        done = launch(learner, line)
        assert (done.returncode, "its own cluster" in done.stderr) == (2, True), line


def test_flags_that_only_look_alike_pass(learner):
    shutil.copyfile(learner.file("first-toleration", "pod.yaml"), learner.root / "s.yaml")
    for line in (
        "get pods -nkube-system -ojson -ls",
        "apply -fs.yaml --server-side --dry-run=server",
        "run web --image=web --dry-run=client -- curl -s --server",
    ):
        assert launch(learner, line).returncode == 0, line


def test_the_environment_cannot_redirect_it(learner, home):
    (home / ".kube").mkdir()
    (home / ".kube/kuberc").write_text(
        "apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\ndefaults:\n"
        f"- command: get\n  options: [{{name: server, default: '{os.environ['DECOY']}'}}]\n"
    )
    shutil.copyfile(home / "prod", learner.root / "prod")
    for kubeconfig in (str(home / "prod"), "prod", ""):
        assert "worker-1" in launch(learner, "get nodes", KUBECONFIG=kubeconfig).stdout
    assert "context was not found" in launch(learner, "get nodes --context prod").stderr
    launch(learner, "config unset contexts.kubelings.cluster")
    assert launch(learner, "get nodes", KUBERNETES_MASTER=os.environ["DECOY"]).returncode == 1


def test_a_kubeconfig_that_another_tool_rewrote_is_restored(learner, home):
    shutil.copyfile(home / "prod", learner.workspace.kubeconfig)
    assert "worker-1" in launch(learner, "get nodes").stdout


def test_a_second_kubeconfig_for_this_cluster_is_honoured(learner):
    shutil.copyfile(learner.workspace.kubeconfig, learner.root / "second")
    launch(learner, "config set-context --current --namespace other", KUBECONFIG="second")
    assert "namespace: other" in (learner.root / "second").read_text()
    assert "namespace: other" not in learner.workspace.kubeconfig.read_text()


def test_with_no_cluster_it_refuses(offline_learner):
    offline_learner.run("init", "--backend", "embedded")
    offline_learner.run("env")
    done = launch(offline_learner, "get pods")
    assert (done.returncode, "not running" in done.stderr) == (3, True)


def test_a_new_workspace_whose_path_would_split_is_refused(tmp_path):
    refused = Learner(tmp_path / "a:b" / "work").run("init", "--backend", "embedded", expect=2)
    assert "would split KUBECONFIG and PATH" in refused.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "dash"])
def test_an_old_workspace_at_such_a_path_opens_safely(learner, use_shell, home, tmp_path, shell):
    old = Learner(home / "prod:it's $a \\' b")  # Split, its first half is the user's kubeconfig.
    shutil.copytree(learner.root, old.root, symlinks=True)
    (old.workspace.state / "libexec/kubectl").replace(old.workspace.bin_dir / "kubectl")
    use_shell(shell, {})
    settings = old.run(
        "env", "--shell", shell.replace("dash", "sh"), env={"KUBELINGS_CACHE_DIR": str(tmp_path)}
    )
    script = settings.stdout + "k get nodes; ~/bin/kubectl get nodes"
    done = subprocess.run([shell, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.stdout.count("worker-1") == 2, done.stderr
