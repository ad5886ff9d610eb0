"""What may decide a pod's fate and is not in the node table, so that the table never overclaims."""

from collections.abc import Iterator

from kubelings.kube.objects import Obj, dig, name_of
from kubelings.placement.cluster_state import ClusterState, Hidden, namespace_or_default
from kubelings.placement.pod_affinity import excludes_namespaces_in_vain
from kubelings.placement.scheduling_status import DEFAULT_SCHEDULER, scheduler_of
from kubelings.placement.volume_matching import class_of
from kubelings.placement.volumes import claim_names

_INLINE_DISKS = {"awsElasticBlockStore", "azureDisk", "cinder", "gcePersistentDisk", "iscsi", "rbd"}


def blind_spots(pod: Obj, cluster: ClusterState) -> Iterator[str]:
    for hidden in Hidden:
        if hidden in cluster.hidden:
            yield f"You may not list {hidden.what}, so {hidden.consequence}."
    if (scheduler := scheduler_of(pod)) != DEFAULT_SCHEDULER:
        yield f"These are the default scheduler's rules. Scheduler {scheduler} may have others."
    if excludes_namespaces_in_vain(pod):
        yield (
            "A namespaceSelector of this pod's only excludes (NotIn, DoesNotExist). Scheduler 1.34 "
            "takes it to select every namespace, and so does the table; other versions may not."
        )
    if dig(pod, "spec", "resourceClaims"):
        yield "Not modelled: the devices that the pod's resourceClaims need (DynamicResources)."
    if any(_INLINE_DISKS & volume.keys() for volume in dig(pod, "spec", "volumes", default=())):
        yield "Not modelled: conflicts and attachment limits for disks named in the pod itself."
    if _may_use_csi(pod, cluster):
        yield "Not modelled: a CSI driver's attachment limits (NodeVolumeLimits) and free capacity."


def _may_use_csi(pod: Obj, cluster: ClusterState) -> bool:
    names = claim_names(pod)
    claims = [
        c
        for c in cluster.claims
        if namespace_or_default(c) == namespace_or_default(pod) and name_of(c) in names
    ]
    bound = {dig(claim, "spec", "volumeName") for claim in claims}
    classes = {class_of(claim) for claim in claims}
    return any(name_of(v) in bound and dig(v, "spec", "csi") for v in cluster.volumes) or any(
        name_of(each) in classes and each.get("provisioner") != "kubernetes.io/no-provisioner"
        for each in cluster.storage_classes
    )
