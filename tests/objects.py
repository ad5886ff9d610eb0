"""Small API objects for tests."""

from kubelings.kube.objects import dig


def pod(name, container=None, **spec):
    main = {"name": "main", "image": "nginx:1.29-alpine"} | (container or {})
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "kubelings"},
        "spec": {"terminationGracePeriodSeconds": 1, "containers": [main]} | spec,
    }


def deployment(name, replicas, namespace="kubelings"):
    labels = {"app": name}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {
            "replicas": replicas,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod(name)["spec"]},
        },
    }


def plain(kind, name, namespace="kubelings", api_version="v1", **fields):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata} | fields


def live(cluster, kind, name, namespace="kubelings"):
    """From the watch cache; empty if there is none."""
    return cluster.cache.informer(kind).get(name, namespace) or {}


def phase(cluster, name):
    return dig(live(cluster, "Pod", name), "status", "phase")


def widget_definition():
    version = {"name": "v1", "served": True, "storage": True}
    version["schema"] = {"openAPIV3Schema": {"type": "object"}}
    spec = {"group": "kubelings.test", "scope": "Namespaced", "versions": [version]}
    spec["names"] = {"kind": "Widget", "plural": "widgets"}
    name = "widgets.kubelings.test"
    return plain("CustomResourceDefinition", name, "", "apiextensions.k8s.io/v1", spec=spec)


def widget(name):
    return plain("Widget", name, api_version="kubelings.test/v1")
