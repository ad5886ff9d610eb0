"""Opening a class: its folder, its socket and its server, in an order that fails early."""

import fcntl
import logging
import resource
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import uvicorn

from kubelings.classroom.protocol import ClassPlan
from kubelings.classroom.server import listening
from kubelings.classroom.server.database import FILE, open_database
from kubelings.classroom.server.plans import with_courses
from kubelings.classroom.server.routes import build_app
from kubelings.classroom.server.store import ClassStore
from kubelings.course.catalogue import ExerciseIndex
from kubelings.errors import BadInput

if TYPE_CHECKING:
    from kubelings.classroom.server.tls import TlsIdentity

DEFAULT_PORT = 8765


@dataclass(frozen=True)
class ServerInfo:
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
    plan: ClassPlan | None,
    identity: "TlsIdentity | None",
    on_open: Callable[[ServerInfo], None],
) -> None:
    """Serve until interrupted. With no port or plan, the class keeps those it had."""
    titles = {exercise.id: exercise.title for exercise in course.exercises()}
    _raise_open_file_limit()
    with (folder / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"The class in {folder} is being served already.",
                "Stop that server, or give another class its own --data.",
            ) from None
        with closing(open_database(folder)) as database:
            store = ClassStore(database)
            last_port = int(store.setting("port", str(DEFAULT_PORT)))
            listener = listening.listen(host, last_port if port is None else port)
            store.change_setting("port", str(listener.getsockname()[1]))
            store.change_plan(with_courses(plan or store.plan, course))
            scheme = "https" if identity else "http"
            url, *others = (f"{scheme}://{each}" for each in listening.addresses(listener, host))
            fingerprint = identity.fingerprint if identity else ""
            pin = f" --fingerprint {fingerprint}" if fingerprint else ""
            info = ServerInfo(
                store.plan.title,
                url,
                store.code,
                f'kubelings class join {url} --code {store.code}{pin} --name "YOUR NAME"',
                f"{url}/board/{store.instructor_key}",
                f"{url}/projector/{store.projector_key}",
                fingerprint,
                others,
                not listening.is_private_to_machine(listener),
            )
            config = uvicorn.Config(
                build_app(store, titles, info.join_line),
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
                on_open(info)
                uvicorn.Server(config).run([listener])


def _raise_open_file_limit() -> None:
    """Allow a socket for each learner. macOS starts a process with 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    except (ValueError, OSError) as error:
        logging.getLogger(__name__).warning("open files stay limited to %d: %s", soft, error)
