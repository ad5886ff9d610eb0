"""Which of the permissions that an RBAC object gives are broader than a task could need."""

from collections.abc import Iterator, Mapping

from kubelings.checking.replay import Key
from kubelings.kube.objects import Obj, dig, labels_of, name_of, namespace_of
from kubelings.kube.selectors import matches_label_selector

_BROAD_ROLES = ("cluster-admin", "admin", "edit")
_EVERYONE = (
    "system:authenticated",
    "system:unauthenticated",
    "system:anonymous",
    "system:serviceaccounts",
)
_READS = {"get", "list", "watch"}
_ESCALATING_VERBS = {"bind", "escalate", "impersonate"}
_AGGREGATE_TO = "rbac.authorization.k8s.io/aggregate-to-"
# The labels of the built-in roles that hold admin's, edit's and cluster-admin's rules.
_BROAD_LABELS = (
    {f"{_AGGREGATE_TO}admin": "true"},
    {f"{_AGGREGATE_TO}edit": "true"},
    {"kubernetes.io/bootstrapping": "rbac-defaults"},
)


def broad_grants(kind: str, obj: Obj, known: Mapping[Key, Obj]) -> set[str]:
    """Describe each broad grant of a role or a binding. `kind` is in lower case."""
    if kind.endswith("binding"):
        return set(_of_binding(obj, known))
    return {*_of_role(obj), *_given_to_others(kind, obj, known)}


def _of_binding(binding: Obj, known: Mapping[Key, Obj]) -> Iterator[str]:
    key = _role_of(binding)
    is_built_in = key[0] == "clusterrole" and key[2] in _BROAD_ROLES
    is_broad = is_built_in or any(_of_role(known.get(key, {})))
    for subject in binding.get("subjects") or []:
        if subject["name"] in _EVERYONE or (is_broad and subject["name"] != "system:masters"):
            yield f"the role {key[2]} to {subject['kind']} {subject['name']}"


def _of_role(role: Obj) -> Iterator[str]:
    for verb, group, resource in _permissions(role):
        if "*" in (verb, group, resource.partition("/")[0]) or verb in _ESCALATING_VERBS:
            yield _describe(verb, group, resource)
    for selector in dig(role, "aggregationRule", "clusterRoleSelectors", default=[]):
        if any(matches_label_selector(selector, labels) for labels in _BROAD_LABELS):
            yield "the rules of the built-in admin roles, by aggregation"


def _given_to_others(kind: str, role: Obj, known: Mapping[Key, Obj]) -> Iterator[str]:
    """Narrow rules that reach everyone, or that turn viewers into more."""
    is_everyones = any(
        subject["name"] in _EVERYONE
        for key, binding in known.items()
        if key[0].endswith("rolebinding")
        and _role_of(binding) == (kind, namespace_of(role), name_of(role))
        for subject in binding.get("subjects") or []
    )
    is_viewers = name_of(role) == "view" or labels_of(role).get(f"{_AGGREGATE_TO}view") == "true"
    for verb, group, resource in _permissions(role):
        if is_everyones:
            yield f"{_describe(verb, group, resource)} to everyone"
        elif kind == "clusterrole" and is_viewers and (verb not in _READS or resource == "secrets"):
            yield f"{_describe(verb, group, resource)} to all who have the role view"


def _role_of(binding: Obj) -> Key:
    kind = dig(binding, "roleRef", "kind", default="").lower()
    namespace = namespace_of(binding) if kind == "role" else ""
    return kind, namespace, dig(binding, "roleRef", "name", default="")


def _permissions(role: Obj) -> Iterator[tuple[str, str, str]]:
    for rule in role.get("rules") or []:
        for verb in rule.get("verbs") or []:
            for group in rule.get("apiGroups") or [""]:
                for resource in rule.get("resources") or rule.get("nonResourceURLs") or []:
                    yield verb, group, resource


def _describe(verb: str, group: str, resource: str) -> str:
    return f"{verb} on {resource}.{group}" if group else f"{verb} on {resource}"
