"""The schema is judged by dry runs, so limits written in CEL pass too."""

from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Snapshot, condition_of, dig


def symptom(cluster: Snapshot) -> bool:
    definition = cluster.get("CustomResourceDefinition", "backups.kubelings.example")
    return condition_of(definition, "Established").get("status") == "True"


def check(cluster: Snapshot) -> Iterator[Goal]:
    refusals = (cluster.refusal_of(_backup(cluster, keep=n)) for n in range(1, 31))
    refusal = next(filter(None, refusals), "")
    yield Goal("A Backup may keep from 1 to 30 copies", not refusal, refusal or "each is accepted")

    def refuses(text: str, cases: dict[str, Obj]) -> Goal:
        if refusal:
            return Goal(text, False, "good ones must be accepted first")
        case = next((name for name, obj in cases.items() if not cluster.refusal_of(obj)), "")
        return Goal(text, not case, f"one with {case} is accepted" if case else "")

    values = (0, 31, 2.5, "seven")
    yield refuses(
        "Any other value is refused", {f"keep: {n}": _backup(cluster, keep=n) for n in values}
    )
    incomplete = {
        "no keep": _backup(cluster),
        "no database": _backup(cluster) | {"spec": {"keep": 7}},
    }
    yield refuses("A Backup that lacks either field is refused", incomplete)

    nightly = cluster.get("Backup.kubelings.example", "nightly")
    database, keep = (dig(nightly, "spec", field) for field in ("database", "keep"))
    seen = (
        f"database is {database}, keep is {keep or 'not set'}" if nightly else "it does not exist"
    )
    yield Goal("Backup nightly keeps 7 copies of orders", (database, keep) == ("orders", 7), seen)


def _backup(cluster: Snapshot, **fields: object) -> Obj:
    return {
        "apiVersion": "kubelings.example/v1",
        "kind": "Backup",
        "metadata": {"name": "schema-trial", "namespace": cluster.namespace},
        "spec": {"database": "orders", **fields},
    }
