"""Goals about what a service account may do. The API server's access reviews decide."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kubelings.checking.goals import Goal
from kubelings.checking.snapshot import Snapshot
from kubelings.cluster.backend import NAMESPACE
from kubelings.kube.objects import Obj, namespace_of

EVERYWHERE = ""
# Kubernetes grants these to every account.
_COMMON = ("selfsubject", "clustertrustbundles")


class Right(NamedTuple):
    verb: str
    resource: str  # As for `Snapshot.allows`.
    namespace: str = NAMESPACE
    name: str = ""

    def __str__(self) -> str:
        verb = "do anything to" if self.verb == "*" else self.verb
        resource = "everything" if self.resource in ("*", "*.*") else self.resource
        place = f"in {self.namespace}" if self.namespace else "across the cluster"
        return f"{verb} {resource} {place}"


class Account:
    def __init__(self, cluster: Snapshot, name: str, namespace: str = NAMESPACE) -> None:
        self._cluster = cluster
        self.name = name
        self.namespace = namespace
        self.user = f"system:serviceaccount:{namespace}:{name}"

    def may(self, right: Right) -> bool:
        return self._cluster.allows(self.user, *right)

    def can(self, in_words: str, rights: Sequence[Right]) -> Goal:
        lacking = next((right for right in rights if not self.may(right)), None)
        seen = f"it cannot {lacking}" if lacking else "it can"
        return Goal(f"{self.name} can {in_words}", not lacking, seen)

    def can_only(self, rights: Sequence[Right]) -> Goal:
        """A review answers one question, so the bindings are read for which ones to ask."""
        doubtful = (
            granted
            for granted in self._granted()
            if not granted.resource.startswith(_COMMON)
            and not any(_covers(right, granted) for right in rights)
        )
        extra = next(filter(self.may, doubtful), None)
        seen = f"it can {extra}" if extra else "nothing extra"
        return Goal(f"{self.name} can do nothing else", not extra, seen)

    def _granted(self) -> Iterator[Right]:
        cluster = self._cluster
        for binding in (*cluster.all("ClusterRoleBinding"), *cluster.all("RoleBinding", "")):
            place, reference = namespace_of(binding), binding["roleRef"]
            if not any(self._is(subject, place) for subject in binding.get("subjects") or []):
                continue
            for rule in cluster.get(reference["kind"], reference["name"], place).get("rules") or []:
                groups, resources = rule.get("apiGroups", []), rule.get("resources", [])
                names = rule.get("resourceNames") or [""]
                for verb, group, resource, name in product(rule["verbs"], groups, resources, names):
                    plural, slash, part = resource.partition("/")
                    qualified = f"{plural}.{group}" if group else plural
                    yield Right(verb, qualified + slash + part, place, name)

    def _is(self, subject: Obj, place: str) -> bool:
        if subject["kind"] == "ServiceAccount":
            return (subject["name"], subject.get("namespace", place)) == (self.name, self.namespace)
        accounts = "system:serviceaccounts"
        groups = ("system:authenticated", accounts, f"{accounts}:{self.namespace}")
        return subject["name"] in (self.user, *groups)


def _covers(right: Right, granted: Right) -> bool:
    """One rule for two groups also names the likes of `pods.apps`, which do not exist."""
    is_same = _without_group(right.resource) == _without_group(granted.resource)
    return is_same and right.verb == granted.verb and right.namespace in ("", granted.namespace)


def _without_group(resource: str) -> tuple[str, str]:
    qualified, _, part = resource.partition("/")
    return qualified.partition(".")[0], part
