"""Harmless things that look wrong, for systems to choose from."""

from kubelings.checking.drills.manifests import idle_pod_spec, manifest
from kubelings.checking.drills.system import Oddity, Site
from kubelings.cluster.backend import NAMESPACE
from kubelings.kube.objects import Obj


def oddities_for(site: Site, prefix: str, count: int = 2) -> tuple[Oddity, ...]:
    """So many oddities, chosen by the seed, with names that begin with the prefix."""
    labels = {"app": f"{prefix}-previous"}
    template = {"metadata": {"labels": labels}, "spec": idle_pod_spec()}
    stopped = {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}
    job = {"spec": {"template": {"spec": idle_pod_spec() | {"restartPolicy": "Never"}}}}
    suspended = {"schedule": "0 3 * * *", "suspend": True, "jobTemplate": job}
    gated = idle_pod_spec() | {"schedulingGates": [{"name": "example.com/approval"}]}
    unused = {"selector": {"app": f"{prefix}-canary"}, "ports": [{"port": 80}]}

    def oddity(kind: str, suffix: str, spec: Obj, reason: str) -> Oddity:
        return Oddity(manifest(kind, f"{prefix}-{suffix}", NAMESPACE, spec=spec), reason)

    choices = [
        oddity("Deployment", "previous", stopped, "is kept at 0 replicas, for a rollback"),
        oddity("CronJob", "clean-up", suspended, "is suspended until an audit ends"),
        oddity("Pod", "migration", gated, "waits for an approval that is not yours to give"),
        oddity("Service", "canary", unused, "has no endpoints between releases"),
    ]
    return tuple(site.random.sample(choices, count))
