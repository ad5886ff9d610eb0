"""Opening a class: its folder, its socket and its server, in an order that fails early."""

import fcntl
import resource
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import uvicorn

from kubelings.classroom import listening
from kubelings.classroom.database import FILE, open_database
from kubelings.classroom.protocol import Plan
from kubelings.classroom.register import Register
from kubelings.classroom.web import build_app
from kubelings.course.catalogue import ExerciseIndex
from kubelings.errors import BadInput

if TYPE_CHECKING:
    from kubelings.classroom.tls import Identity

DEFAULT_PORT = 8765


@dataclass(frozen=True)
class Opening:
    title: str
    url: str
    code: str
    join_line: str
    instructor_url: str
    projector_url: str
    fingerprint: str
    other_urls: list[str]
    is_open_to_room: bool


def prepare_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file.", "Name a folder for --data.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / FILE).touch(mode=0o600)  # It holds the instructor's key.


def serve(
    folder: Path,
    host: str,
    port: int | None,
    course: ExerciseIndex,
    plan: Plan | None,
    identity: "Identity | None",
    on_open: Callable[[Opening], None],
) -> None:
    """Runs until interrupted. With no port or plan, the class keeps those it had."""
    titles = {exercise.id: exercise.title for exercise in course.exercises()}
    _allow_a_socket_for_everyone()
    with (folder / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"The class in {folder} is being served already.",
                "Stop that server, or give another class its own --data.",
            ) from None
        with closing(open_database(folder)) as database:
            register = Register(database)
            last_port = int(register.setting("port", str(DEFAULT_PORT)))
            listener = listening.listen(host, last_port if port is None else port)
            register.change_setting("port", str(listener.getsockname()[1]))
            register.change_plan(plan or register.plan)
            scheme = "https" if identity else "http"
            url, *others = (f"{scheme}://{each}" for each in listening.addresses(listener, host))
            fingerprint = identity.fingerprint if identity else ""
            pin = f" --fingerprint {fingerprint}" if fingerprint else ""
            opening = Opening(
                register.plan.title,
                url,
                register.code,
                f'kubelings class join {url} --code {register.code}{pin} --name "YOUR NAME"',
                f"{url}/board/{register.instructor_key}",
                f"{url}/projector/{register.projector_key}",
                fingerprint,
                others,
                not listening.is_private_to_machine(listener),
            )
            config = uvicorn.Config(
                build_app(register, titles, opening.join_line),
                log_level="error",
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,  # Or a guesser could claim a new address each time.
                timeout_keep_alive=30,
                timeout_graceful_shutdown=2,
                ssl_certfile=identity.certificate if identity else None,
                ssl_keyfile=identity.key if identity else None,
            )
            config.load()
            with suppress(KeyboardInterrupt):
                on_open(opening)
                uvicorn.Server(config).run([listener])


def _allow_a_socket_for_everyone() -> None:
    """macOS starts a process with 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
