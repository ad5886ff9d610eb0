"""Whether a node can give a volume to each claim that waits for its first consumer."""

from collections.abc import Iterator, Mapping, Sequence

from kubelings.kube import selectors
from kubelings.kube.objects import Obj, dig, is_terminating, name_of, uid_of
from kubelings.kube.quantity import nanos
from kubelings.placement.cluster_state import namespace_or_default, raw_labels
from kubelings.placement.reasons import Cause, FilterFailure, NodeTest

_SELECTED_NODE = "volume.kubernetes.io/selected-node"
_NO_PROVISIONER = "kubernetes.io/no-provisioner"


def annotation(obj: Obj, key: str) -> str | None:
    value: str | None = dig(obj, "metadata", "annotations", key)
    return value


def class_of(claim_or_volume: Obj) -> str:
    legacy = annotation(claim_or_volume, "volume.beta.kubernetes.io/storage-class")
    if legacy is not None:
        return legacy
    return str(dig(claim_or_volume, "spec", "storageClassName", default=""))


def affinity_of(volume: Obj) -> Obj | None:
    required: Obj | None = dig(volume, "spec", "nodeAffinity", "required")
    return required


def reaches(node: Obj, volume: Obj) -> bool:
    """Whether a node suits a volume. Only labels are compared, so `matchFields` always passes."""
    required = affinity_of(volume)
    return required is None or any(
        selectors.requirements_of(term)
        and all(selectors.meets(r, raw_labels(node)) for r in term.get("matchExpressions") or ())
        for term in selectors.terms_of(required)
    )


def prepare(claims: list[Obj], volumes: Sequence[Obj], classes: Mapping[str, Obj]) -> NodeTest:
    # The smallest claim picks first, and takes the smallest volume that will do.
    offers = [(claim, _candidates(claim, volumes)) for claim in sorted(claims, key=_wanted)]

    def test(node: Obj) -> Iterator[FilterFailure]:
        taken: set[str] = set()
        for claim, candidates in offers:
            storage_class = classes[class_of(claim)]
            chosen = annotation(claim, _SELECTED_NODE)
            free = (v for v in candidates if name_of(v) not in taken and reaches(node, v))
            if chosen is not None and chosen != name_of(node):
                problem = f"is already being provisioned for node {chosen}"
            elif chosen is None and (volume := next(free, None)):
                taken.add(name_of(volume))
                continue
            elif storage_class.get("provisioner") == _NO_PROVISIONER:
                where = "that this node can reach" if candidates else "that suits it"
                problem = f"finds no free volume of class {class_of(claim)} {where}"
            elif not _may_provision(storage_class, node):
                problem = f"is of class {class_of(claim)}, whose allowedTopologies omit this node"
            else:
                continue
            yield FilterFailure.of(
                Cause.NO_VOLUME, f"claim {name_of(claim)} {problem}", name_of(claim)
            )

    return test


def _wanted(claim: Obj) -> int:
    return nanos(dig(claim, "spec", "resources", "requests", "storage", default=0))


def _size(volume: Obj) -> int:
    return nanos(dig(volume, "spec", "capacity", "storage", default=0))


def _candidates(claim: Obj, volumes: Sequence[Obj]) -> list[Obj]:
    """List the volumes that suit a claim, smallest first, or only the one reserved for it."""
    usable = [
        volume
        for volume in volumes
        if class_of(volume) == class_of(claim)
        and _size(volume) >= _wanted(claim)
        and not is_terminating(volume)
        and all(
            dig(volume, "spec", field, default=default)
            == dig(claim, "spec", field, default=default)
            for field, default in (("volumeMode", "Filesystem"), ("volumeAttributesClassName", ""))
        )
    ]
    if reserved := [volume for volume in usable if _is_reserved_for(claim, volume)]:
        return reserved[:1]
    selector = dig(claim, "spec", "selector", default={})
    modes = set(dig(claim, "spec", "accessModes", default=()))
    free = (
        volume
        for volume in usable
        if not dig(volume, "spec", "claimRef")
        and dig(volume, "status", "phase") == "Available"
        and selectors.matches_label_selector(selector, raw_labels(volume))
        and modes <= set(dig(volume, "spec", "accessModes", default=()))
    )
    return sorted(free, key=_size)


def _is_reserved_for(claim: Obj, volume: Obj) -> bool:
    holder = dig(volume, "spec", "claimRef", default={})
    same_name = (holder.get("namespace"), holder.get("name")) == (
        namespace_or_default(claim),
        name_of(claim),
    )
    return same_name and holder.get("uid") in (None, "", uid_of(claim))


def _may_provision(storage_class: Obj, node: Obj) -> bool:
    terms = storage_class.get("allowedTopologies")
    return not terms or any(
        (wanted := term.get("matchLabelExpressions"))
        and all(raw_labels(node).get(each["key"]) in each["values"] for each in wanted)
        for term in terms
    )
