"""Goals about what a ServiceAccount may do. The API server's access reviews decide."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from kubelings.checking.api_object import ApiObject
from kubelings.checking.goals import Goal
from kubelings.kube.objects import Obj, namespace_of

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot

# Kubernetes grants these to every account.
_COMMON = ("selfsubject", "clustertrustbundles")


class Permission(NamedTuple):
    """A verb on a resource, which is written as for `Snapshot.allows`."""

    verb: str
    resource: str
    namespace: str | None = None
    name: str = ""

    def __str__(self) -> str:
        verb = "do anything to" if self.verb == "*" else self.verb
        resource = "everything" if self.resource in ("*", "*.*") else self.resource
        place = f"in {self.namespace}" if self.namespace else "across the cluster"
        return f"{verb} {resource}" + ("" if self.namespace is None else f" {place}")


class ServiceAccount(ApiObject):
    """A ServiceAccount, whose name as a `user` can be granted permissions even if it is absent."""

    def __init__(self, cluster: "Snapshot", name: str, namespace: str | None = None) -> None:
        super().__init__(cluster, "ServiceAccount", name, namespace)
        self.user = f"system:serviceaccount:{self.namespace}:{name}"

    def may(self, permission: Permission) -> bool:
        """Whether an access review allows it this."""
        return self._cluster.allows(self.user, *permission)

    def can(self, in_words: str, permissions: Sequence[Permission]) -> Goal:
        """It has each of these permissions."""
        lacking = next((each for each in self._in_scope(permissions) if not self.may(each)), None)
        seen = f"it cannot {lacking}" if lacking else "an access review allows it"
        return Goal(f"{self.name} can {in_words}", not lacking, seen)

    def can_only(self, permissions: Sequence[Permission]) -> Goal:
        """It has no other, apart from those that every ServiceAccount has."""
        allowed = self._in_scope(permissions)
        # A review answers one question, so the bindings are read for which ones to ask.
        doubtful = (
            granted
            for granted in self._granted()
            if not granted.resource.startswith(_COMMON)
            and not any(_covers(each, granted) for each in allowed)
        )
        extra = next(filter(self.may, doubtful), None)
        seen = f"it can {extra}" if extra else "no extra permission"
        return Goal(f"{self.name} can do nothing else", not extra, seen)

    def _in_scope(self, permissions: Sequence[Permission]) -> list[Permission]:
        own = self._cluster.namespace
        return [p._replace(namespace=own) if p.namespace is None else p for p in permissions]

    def _granted(self) -> Iterator[Permission]:
        cluster = self._cluster
        for binding in (*cluster.all("ClusterRoleBinding"), *cluster.all("RoleBinding", "")):
            place, reference = namespace_of(binding), binding["roleRef"]
            if not any(
                self._is_subject(subject, place) for subject in binding.get("subjects") or []
            ):
                continue
            role = cluster.get(reference["kind"], reference["name"], place)
            yield from permissions_of(role, place)

    def _is_subject(self, subject: Obj, place: str) -> bool:
        if subject["kind"] == "ServiceAccount":
            return (subject["name"], subject.get("namespace", place)) == (self.name, self.namespace)
        accounts = "system:serviceaccounts"
        groups = ("system:authenticated", accounts, f"{accounts}:{self.namespace}")
        return subject["name"] in (self.user, *groups)


def permissions_of(role: Obj, namespace: str) -> Iterator[Permission]:
    """What a role gives when it is bound in this namespace; "" stands for all."""
    for rule in role.get("rules") or []:
        groups, resources = rule.get("apiGroups", []), rule.get("resources", [])
        names = rule.get("resourceNames") or [""]
        for verb, group, resource, name in product(rule["verbs"], groups, resources, names):
            plural, slash, part = resource.partition("/")
            qualified = f"{plural}.{group}" if group else plural
            yield Permission(verb, qualified + slash + part, namespace, name)


def _covers(permission: Permission, granted: Permission) -> bool:
    """One rule for two groups also names the likes of `pods.apps`, which do not exist."""
    is_same = _without_group(permission.resource) == _without_group(granted.resource)
    return (
        is_same
        and permission.verb == granted.verb
        and permission.namespace in ("", granted.namespace)
    )


def _without_group(resource: str) -> tuple[str, str]:
    qualified, _, part = resource.partition("/")
    return qualified.partition(".")[0], part
