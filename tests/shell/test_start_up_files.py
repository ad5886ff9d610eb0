"""Whatever start-up files do, kubectl in `kubelings shell` reaches the course's cluster."""

import pytest

AWAY = 'export KUBECONFIG="$HOME/prod" PATH="$HOME/bin:$PATH"'
THEIRS = "$HOME/bin/kubectl --kubeconfig $HOME/prod"
POSIX = f"""{AWAY}; MINE=kept; stty -ixon
kubectl() {{ {THEIRS} "$@"; }}
alias kubectl='{THEIRS}' k='kubectl --context prod'
"""
FISH_AWAY = "set -gx KUBECONFIG $HOME/prod; set -gx PATH $HOME/bin $PATH"
FISH = ".config/fish"

MEDDLING = {
    "bash": {
        ".bashrc": f"""{POSIX}
hash -p ~/bin/kubectl kubectl
away() {{ {AWAY}; alias k='{THEIRS}'; }}
PROMPT_COMMAND='away;'; PROMPT_COMMAND+=(away)
set -u; false"""
    },
    "zsh": {
        ".zshenv": "export ZDOTDIR=~/zsh; unsetopt rcs; [[ -n $AGAIN ]] || AGAIN=1 exec zsh -i",
        "zsh/.zshrc": f"""{POSIX}
away() {{ {AWAY}; alias k='{THEIRS}'; }}
precmd() {{ away }}; precmd_functions+=(away); preexec_functions+=(away); chpwd_functions+=(away)
hash kubectl=~/bin/kubectl
: ${{UNSET?}}""",
    },
    "fish": {
        f"{FISH}/functions/k.fish": f"function k; {THEIRS} $argv; end",
        f"{FISH}/conf.d/away.fish": f"""set MINE kept; stty -ixon
function away -e fish_prompt -e fish_preexec -v PWD; {FISH_AWAY}; end""",
        f"{FISH}/config.fish": f"{FISH_AWAY}; alias kubectl='{THEIRS}'; abbr -a k '{THEIRS}'",
    },
    "dash": {".shrc": f"{POSIX}\nif then"},
}
REPLACING = {
    "bash-execs-zsh": ("bash", {".bashrc": "[ -t 1 ] && exec zsh", ".zshrc": POSIX}),
    "bash-runs-fish": ("bash", {".bashrc": "fish; exit", f"{FISH}/config.fish": FISH_AWAY}),
    "bash-locks-its-hook": ("bash", {".bashrc": f"readonly PROMPT_COMMAND='{AWAY}'"}),
    "zsh-execs-bash": ("zsh", {".zshenv": "exec bash -i", ".bashrc": POSIX}),
    "zsh-execs-itself": ("zsh", {".zshrc": f"{POSIX}\n[[ -n $AGAIN ]] || AGAIN=1 exec zsh -l"}),
    "fish-execs-bash": ("fish", {f"{FISH}/config.fish": "exec bash", ".bashrc": POSIX}),
    "dash-locks-kubeconfig": ("dash", {".shrc": f"{POSIX}\nreadonly KUBECONFIG"}),
}


def reaches_the_course(tmux):
    # By name, through another program's PATH, and with the user's own kubectl.
    ask = "get node worker-1 -o name"
    tmux.enter(f"cd /; kubectl {ask}; k {ask}; env kubectl {ask}; ~/bin/kubectl {ask}")
    tmux.enter("echo $MINE. fin''ished")
    tmux.shows("finished")
    assert tmux.screen().count("node/worker-1") == 4, tmux.screen()


@pytest.mark.parametrize("shell", MEDDLING)
def test_settings_hooks_and_aliases_do_not_redirect_kubectl(learner, use_shell, tmux, shell):
    use_shell(shell, MEDDLING[shell])
    tmux.run(learner.command("shell"))
    reaches_the_course(tmux)
    tmux.shows("kept.")
    assert "stty" not in tmux.screen()
    if shell != "dash":
        tmux.press("-l", "k cordon contr\t")
        tmux.shows("k cordon control-plane")
        tmux.press("C-u")
    tmux.enter("exit 7")
    tmux.shows("ended with 7")


@pytest.mark.parametrize(("shell", "files"), REPLACING.values(), ids=REPLACING)
def test_files_that_never_hand_back_are_left_out(learner, use_shell, tmux, shell, files):
    use_shell(shell, files)
    tmux.run(learner.command("shell"))
    tmux.shows("so it runs without them")
    reaches_the_course(tmux)


@pytest.mark.parametrize("shell", MEDDLING)
def test_piped_commands_are_not_redirected(learner, use_shell, home, shell):
    use_shell(shell, MEDDLING[shell] | {".zshenv": AWAY, "bash_env": POSIX})
    environment = {"BASH_ENV": str(home / "bash_env")}
    assert "worker-1" in learner.run("shell", input="k get nodes\n", env=environment).stdout
