"""Install this checkout in .venv, for the Makefile: `python3 scripts/install.py [--dev]`.

uv installs in a few seconds what takes pip most of a minute. It reads none of pip's settings, so
they are translated for it, and pip does the work whenever uv cannot. This runs on a bare Python.
"""

from __future__ import annotations

import ast
import os
import subprocess
import sys
import venv
from pathlib import Path

VENV = Path(".venv").absolute()
PYTHON = str(VENV / "bin/python")
UV = "uv>=0.13,<0.14"

_UV_VARIABLES = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "constraint": ["UV_CONSTRAINT"],
    "timeout": ["UV_HTTP_TIMEOUT"],
    "default-timeout": ["UV_HTTP_TIMEOUT"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
}
# These limit what may be installed, so they must not be dropped in translation.
_PIP_ONLY = {"no-index", "no-binary", "only-binary", "require-hashes", "uploaded-prior-to"}
# Compiling every dependency would double the wait, and most of that code is never imported.
_COMPILE_ON_IMPORT = "import sys; sys.dont_write_bytecode = False\n"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str, env: dict[str, str] | None = None) -> bool:
    """Run a command with its output on stderr, since stdout is kubelings' own."""
    return subprocess.call(command, stdout=sys.stderr, env=env) == 0


def find_pip() -> tuple[list[str], str]:
    """A command that runs pip for the venv, and its settings. Making the venv's own takes 7 s."""
    pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    listed = subprocess.run([*pip, "config", "list"], capture_output=True, text=True)
    if listed.returncode == 0:
        return pip, listed.stdout
    say("Adding pip to it...")
    if not succeeds(PYTHON, "-m", "ensurepip", "--default-pip"):
        sys.exit("This Python has no pip. On Debian and Ubuntu: sudo apt install python3-venv")
    pip = [PYTHON, "-m", "pip"]
    return pip, subprocess.run([*pip, "config", "list"], stdout=subprocess.PIPE, text=True).stdout


def install_settings(listing: str) -> dict[str, str]:
    """What `pip install` takes from `pip config list`, where later sections win."""
    entries = [line.partition("=") for line in listing.splitlines()]
    return {
        key[len(section) :]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for key, _, value in entries
        if key.startswith(section) and value != "''"
    }


def uv_environment(settings: dict[str, str]) -> dict[str, str]:
    """The variables that send uv where pip would go."""
    variables = {
        "UV_NO_CONFIG": "1",
        "UV_SYSTEM_CERTS": "1",
        "UV_INDEX_STRATEGY": "unsafe-best-match",  # pip's: the best version of any index.
        "UV_CACHE_DIR": str(VENV / "uv-cache"),  # Linked from, and so it takes no more room.
    }
    if bundle := os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE"):
        variables["SSL_CERT_FILE"] = bundle
    for setting, names in _UV_VARIABLES.items():
        if setting in settings:
            value = os.path.expanduser(" ".join(settings[setting].split()))  # noqa: PTH111
            variables.update(dict.fromkeys(names, value))
    # pip passes over a folder that is not there, where uv fails.
    links = settings.get("find-links", "").split()
    if links := [each for each in links if "://" in each or Path(each).exists()]:
        variables["UV_FIND_LINKS"] = ",".join(links)
    return variables


def install_with_uv(pip: list[str], settings: dict[str, str], wanted: list[str]) -> bool:
    if settings.keys() & _PIP_ONLY:
        return False
    say("Fetching uv, a fast installer...")
    if not succeeds(*pip, "install", "--quiet", "--no-compile", "--only-binary=uv", UV):
        return False
    say("Installing kubelings and its libraries...")
    command = [str(VENV / "bin/uv"), "pip", "install", "--python", PYTHON, *wanted]
    return succeeds(*command, env={**os.environ, **uv_environment(settings)})


def compile_bytecode(*, everything: bool) -> None:
    """Where PYTHONDONTWRITEBYTECODE is set, each command would compile its imports again."""
    ask = [PYTHON, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"]
    libraries = Path(subprocess.check_output(ask, text=True).strip())
    hook, folders = libraries / "kubelings_bytecode.pth", ["kubelings", "checks"]
    if everything:
        hook.unlink(missing_ok=True)
        folders.append(str(libraries))
    else:
        hook.write_text(_COMPILE_ON_IMPORT)
    say("Compiling...")
    succeeds(PYTHON, "-m", "compileall", "-qq", "-j0", *folders)


def main() -> None:
    is_dev = "--dev" in sys.argv
    if not Path(PYTHON).exists():
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.exit("kubelings needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")
        say("Making a virtual environment in .venv...")
        venv.create(VENV, symlinks=True)
    pip, listing = find_pip()
    wanted = ["pip", "--editable", ".[dev]" if is_dev else "."]
    if not install_with_uv(pip, install_settings(listing), wanted):
        say("Installing with pip, which takes about a minute...")
        if not succeeds(*pip, "install", "--no-compile", *wanted):
            sys.exit("The install failed. Check the network, and `pip config list` for a mirror.")
    compile_bytecode(everything=is_dev)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
