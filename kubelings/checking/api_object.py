"""What every object that a check reaches has in common."""

from collections.abc import Callable
from functools import cached_property, partial
from inspect import isfunction
from typing import TYPE_CHECKING, Any

from kubelings.checking.errors import CheckError
from kubelings.checking.goals import Clause, Goal, guard
from kubelings.kube.objects import Obj, dig, is_terminating, owner_uids, uid_of

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot


class _BoundMethod(partial[Any]):
    def __bool__(self) -> bool:
        name = self.func.__name__
        raise CheckError(f"`{name}` is a method, so it must be called: `{name}()`")


class _Method:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., Any]:
        return self._function if instance is None else _BoundMethod(self._function, instance)


class Subject:
    """Makes `if pod.is_running:` an error, where Python would take any method to be true."""

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if isfunction(member) and not name.startswith("_"):
                setattr(cls, name, _Method(member))


class ApiObject(Subject):
    """One object, by `kind`, `name` and `namespace`. `obj` is empty if it does not exist.

    Its goals are then unmet, and say so.
    """

    def __init__(
        self, cluster: "Snapshot", kind: str, name: str, namespace: str | None = None
    ) -> None:
        self._cluster = cluster
        self.namespace = cluster.namespace if namespace is None else namespace
        self._address = (kind, name, self.namespace)
        self.kind = kind.partition(".")[0]
        self.name = name
        self.obj = cluster.get(*self._address)

    @cached_property
    def original(self) -> Obj:
        """The object as it was when the scene was set; empty if it was not there."""
        return self._cluster.at_start(*self._address)

    @property
    def spec(self) -> Obj:
        """Its spec; for a workload, that of its pods."""
        spec: Obj = self.obj.get("spec", {})
        return spec

    def owned(self, kind: str) -> list[Obj]:
        """The objects of this kind that name it as an owner."""
        candidates = self._cluster.all(kind, self.namespace)
        return [obj for obj in candidates if uid_of(self.obj) in owner_uids(obj)]

    def clause(self, is_met: bool, seen: str = "") -> Clause:
        """A condition of your own, for `all_of`."""
        if self.obj:
            return Clause(is_met, seen)
        existed = self._cluster.is_recorded(self._address[0]) and bool(self.original)
        return Clause(False, "it does not exist", suggests_reset=existed)

    def goal(self, claim: str, is_met: bool, seen: str = "") -> Goal:
        """A goal of your own, which reads `<Kind> <name> <claim>`."""
        return self.clause(is_met, seen).named(f"{self._title()} {claim}")

    def exists(self) -> Goal:
        """There is an object of this name."""
        return self.goal("exists", True, "found")

    def is_gone(self) -> Goal:
        """There is none, not even one that is being deleted."""
        return Goal(
            f"{self._title()} is gone", not self.obj, self._state() if self.obj else "not found"
        )

    def is_original(self) -> Goal:
        """A guard: it has not been deleted and made again."""
        is_same = uid_of(self.original) == uid_of(self.obj)
        seen = "its UID is unchanged" if is_same else "it has been deleted and created again"
        return guard(self.goal("is still the same object", is_same, seen))

    def is_unchanged(self, *fields: str, may_be_recreated: bool = False) -> Goal:
        """A guard: it is the same object, and these fields are as they were at the start.

        A field is a path, such as `data` or `metadata.labels`, that the original has. With none,
        all but the metadata and the status is compared.
        """
        if not (before := self.original):
            raise CheckError(f"{self._title()} was not recorded when the scene was set")
        paths = [field.split(".") for field in fields]
        for path in paths:
            if dig(before, *path) is None:
                raise CheckError(f"{self._title()} had no {'.'.join(path)} at the start")
        paths = paths or [[key] for key in (before | self.obj).keys() - {"metadata", "status"}]
        is_there = bool(self.obj) and not is_terminating(self.obj)
        is_there = is_there and (may_be_recreated or uid_of(self.obj) == uid_of(before))
        is_same = is_there and all(dig(self.obj, *path) == dig(before, *path) for path in paths)
        seen = "unchanged" if is_same else "changed or deleted"
        return Goal(f"{self._title()} is left as it was", is_same, seen, is_guard=True)

    def _title(self) -> str:
        return f"{self.kind} {self.name}"

    def _state(self) -> str:
        return "it still exists"
