"""Starting the user's own shell so that its start-up files cannot point kubectl elsewhere."""

import shlex
from pathlib import Path

from kubelings.course.workspace import Workspace
from kubelings.engine.environment import learner_environment, user_shell, variables
from kubelings.storage import write_atomically

# kubectl's bash completion expects this helper from the bash-completion package.
_BASH_COMPLETION = """\
for file in /usr/share/bash-completion/bash_completion \\
    /opt/homebrew/etc/profile.d/bash_completion.sh; do
  declare -F _get_comp_words_by_ref >/dev/null || { [ -r "$file" ] && . "$file"; }
done
declare -F _get_comp_words_by_ref >/dev/null || _get_comp_words_by_ref() {
  words=("${COMP_WORDS[@]}") cword=$COMP_CWORD
  cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD - 1]}
}
eval "$(kubectl completion bash)"
_kubelings() {
  local IFS=$'\\n'
  COMPREPLY=($(COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD \\
    _KUBELINGS_COMPLETE=complete_bash kubelings))
}
complete -o default -F _kubelings kubelings
"""
_ZSH_COMPLETION = """\
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -D; }
source <(kubectl completion zsh)
"""


def shell_launch(workspace: Workspace) -> tuple[list[str], dict[str, str]]:
    """The command and environment. The user's files run first, then our settings again."""
    shell, environment = user_shell(), learner_environment(workspace)
    folder = workspace.state / "shell"
    ours = {name: value for name, value in variables(workspace).items() if name != "PATH"}
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in ours.items())
    exports += f'export PATH={shlex.quote(str(workspace.bin_dir))}:"$PATH"\n'
    match Path(shell).name:
        case "bash":
            own_files = "[ -r ~/.bashrc ] && . ~/.bashrc\n"
            prompt = 'PS1="(kubelings) $PS1"\n'
            write_atomically(folder / "bashrc", own_files + exports + _BASH_COMPLETION + prompt)
            return [shell, "--rcfile", str(folder / "bashrc")], environment
        case "zsh":
            home = shlex.quote(environment.get("ZDOTDIR") or str(Path.home()))
            write_atomically(folder / ".zshenv", f"[ -r {home}/.zshenv ] && . {home}/.zshenv\n")
            own_files = f"ZDOTDIR={home}\n[ -r {home}/.zshrc ] && . {home}/.zshrc\n"
            prompt = 'PROMPT="(kubelings) $PROMPT"\n'
            write_atomically(folder / ".zshrc", own_files + exports + _ZSH_COMPLETION + prompt)
            return [shell], environment | {"ZDOTDIR": str(folder)}
        case "fish":
            settings = exports + "kubectl completion fish | source"
            return [shell, "--init-command", settings], environment
    return [shell], environment
