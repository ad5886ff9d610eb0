"""Which backend a workspace gets, and opening it."""

from pathlib import Path

from kubelings.cluster.backend import Backend, BackendName


def choose_backend() -> tuple[BackendName, str]:
    """What `auto` means on this machine, and why."""
    from kubelings.cluster.kind.engine import find_engine

    if engine := find_engine():
        return BackendName.KIND, f"{engine.program} answers"
    return BackendName.EMBEDDED, "neither Docker nor Podman answers"


def open_backend(name: BackendName, state_dir: Path) -> Backend:
    folder = (state_dir / name).resolve()  # `dev check` links to the cluster that it borrows.
    if name is BackendName.KIND:
        from kubelings.cluster.kind.backend import KindBackend

        return KindBackend(folder)
    from kubelings.cluster.embedded.backend import EmbeddedBackend

    return EmbeddedBackend(folder)
