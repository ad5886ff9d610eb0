"""Keeps a ConfigMap for each Greeting. It makes one pass, then exits."""

from kubernetes import client, config

config.load_kube_config()  # The same file that kubectl reads.
api = client.CoreV1Api()


def desired(greeting):
    """Return the ConfigMap that this Greeting should have."""
    # TODO: give it the Greeting's text, and make the Greeting its owner.
    metadata = greeting["metadata"]
    return client.V1ConfigMap(
        metadata=client.V1ObjectMeta(name=metadata["name"], namespace=metadata["namespace"]),
    )


def reconcile(wanted, actual):
    """Make the cluster match `wanted`. `actual` is the ConfigMap as it is, or None."""
    # TODO: it may be missing, wrong, or right already. `api` has a method for each request,
    # such as api.create_namespaced_config_map(namespace, config_map).
    raise NotImplementedError


# The client has a class for each built-in kind, and gives a custom kind as plain dicts.
greetings = client.CustomObjectsApi().list_cluster_custom_object(
    "kubelings.example", "v1", "greetings"
)
for greeting in greetings["items"]:
    name, namespace = greeting["metadata"]["name"], greeting["metadata"]["namespace"]
    found = api.list_namespaced_config_map(namespace, field_selector=f"metadata.name={name}")
    actual = found.items[0] if found.items else None
    print(f"{name} wants {greeting['spec']}, and has {actual and actual.data}")
    reconcile(desired(greeting), actual)
