import base64
from collections.abc import Iterator

from kubelings.checking import Goal, Setting, Snapshot, data_of

PATH = "/etc/db/password"


def symptom(cluster: Snapshot) -> bool:
    return any(cluster.events(pod, "FailedMount") for pod in cluster.deployment("api").pods)


def fault_of(file: Setting | None, password: str) -> str:
    """Says what is wrong without showing the password."""
    if not file:
        return "nothing provides that file"
    if file.value == password:
        return ""
    if file.value.strip() == password:
        return "the file has a newline or a space too many"
    if file.value.strip() == base64.b64encode(password.encode()).decode():
        return "the file holds the encoded text"
    return "the file holds something else"


def check(cluster: Snapshot) -> Iterator[Goal]:
    api = cluster.deployment("api")
    yield api.has_ready(1)

    password = data_of(cluster.at_start("Secret", "db-login", "default"))["password"]
    file = api.mounted_files("api").get(PATH)
    fault = fault_of(file, password)
    yield api.goal(f"has the password in {PATH}", not fault, fault or "it matches")
    source = file.source if file else ""
    seen = f"it comes from {source}" if source else "nothing provides that file"
    yield api.goal("gets that file from a Secret", source.startswith("Secret"), seen)

    is_there = bool(cluster.get("Secret", "db-login", "default"))
    seen = "db-login is still there" if is_there else "not found"
    yield Goal("The stray Secret is gone from namespace default", not is_there, seen)
