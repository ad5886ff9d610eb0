"""The learner's folder: the files they edit, and under `.kubelings/` everything else."""

import hashlib
import os
import shutil
import time
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from kubelings.cluster.backend import BackendName
from kubelings.course.catalogue import Course
from kubelings.course.exercise import Exercise
from kubelings.course.progress import ProgressStore
from kubelings.errors import BadInput
from kubelings.storage import CorruptRecord, read_record, write_atomically, write_record

STATE_FOLDER = ".kubelings"


@dataclass
class Settings:
    backend: BackendName
    course: str | None = None  # The folder of a third party's course.
    # The digest of each file as it was handed out. One that still matches was never edited.
    originals: dict[str, str] = field(default_factory=dict)


def default_root() -> Path:
    return Path.home() / "kubelings-workspace"


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        self.state = self.root / STATE_FOLDER
        self.settings_file = self.state / "workspace.json"
        self.kubeconfig = self.state / "kubeconfig"
        self.bin_dir = self.state / "bin"
        self.progress = ProgressStore(self.state)

    @classmethod
    def locate(cls, chosen: Path | None = None) -> "Workspace":
        """It need not exist yet."""
        if named := chosen or os.environ.get("KUBELINGS_WORKSPACE"):
            return cls(Path(named))
        here = Path.cwd()
        enclosing = (each for each in map(cls, (here, *here.parents)) if each.exists())
        return next(enclosing, None) or cls(default_root())

    def exists(self) -> bool:
        return os.access(self.settings_file, os.F_OK)

    @property
    def settings(self) -> Settings:
        advice = "Delete it and run `kubelings init`. Your progress and files are kept."
        try:
            if (record := read_record(self.settings_file)) is None:
                raise BadInput(
                    f"There is no workspace in {self.root}.",
                    "Run `kubelings` to make one, or name another with --workspace.",
                )
            return Settings(BackendName(record.pop("backend")), **record)
        except (CorruptRecord, KeyError, TypeError, ValueError):
            raise CorruptRecord(self.settings_file, advice) from None

    @cached_property
    def course(self) -> Course:
        chosen = self.settings.course if self.exists() else None
        return Course(Path(chosen) if chosen else None)

    def create(self, settings: Settings) -> None:
        if self.root.exists() and not self.root.is_dir():
            raise BadInput(f"{self.root} is a file.", "Name a folder for the workspace.")
        self.root.mkdir(parents=True, exist_ok=True)
        self.state.mkdir(mode=0o700, exist_ok=True)
        # It holds credentials, and a workspace may well end up in git.
        (self.state / ".gitignore").write_text("*\n")
        write_record(self.settings_file, asdict(settings))
        self.__dict__.pop("course", None)

    def folder_of(self, exercise: Exercise) -> Path:
        """By id alone, so that files stay put when chapters are rearranged."""
        return self.root / "exercises" / exercise.id

    @staticmethod
    def shown_path(exercise: Exercise, name: str) -> str:
        return f"exercises/{exercise.id}/{name}"

    def copy_exercise_files(self, exercises: list[Exercise]) -> int:
        """Add missing files and refresh unedited ones. Returns how many were written."""
        settings = self.settings
        known, written = dict(settings.originals), 0
        for exercise in exercises:
            self.folder_of(exercise).mkdir(parents=True, exist_ok=True)
            for name, original in exercise.files.items():
                key, content = self.shown_path(exercise, name), original.read_bytes()
                present = _digest_of(self.root / key)
                if present is None or present == known.get(key) != _digest(content):
                    write_atomically(self.root / key, content, 0o644)
                    written += 1
                settings.originals[key] = _digest(content)
        if settings.originals != known:
            write_record(self.settings_file, asdict(settings))
        return written

    def unused_backup_folder(self) -> Path:
        backup = self.root / "backups" / time.strftime("%Y-%m-%d-%H%M%S")
        while backup.exists():
            backup = backup.with_name(f"{backup.name}+")
        return backup

    def restore_files(self, exercises: list[Exercise]) -> Path | None:
        """Put the originals back. Returns the folder that edited files went to, if any did."""
        backup = self.unused_backup_folder()
        for exercise in exercises:
            for name, original in exercise.files.items():
                path = self.folder_of(exercise) / name
                if _digest_of(path) not in (None, _digest_of(original)):
                    kept = backup / exercise.id / name
                    kept.parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(path, kept)
        self.copy_exercise_files(exercises)
        return backup if backup.exists() else None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _digest_of(path: Path) -> str | None:
    try:
        return _digest(path.read_bytes())
    except FileNotFoundError:
        return None
    except IsADirectoryError:
        return "folder"
