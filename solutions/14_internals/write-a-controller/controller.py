"""Keeps a ConfigMap for each Greeting. It makes one pass, then exits."""

from kubernetes import client, config

config.load_kube_config()  # The same file that kubectl reads.
api = client.CoreV1Api()


def desired(greeting):
    """Return the ConfigMap that this Greeting should have."""
    metadata = greeting["metadata"]
    owner = client.V1OwnerReference(
        api_version=greeting["apiVersion"],
        kind=greeting["kind"],
        name=metadata["name"],
        uid=metadata["uid"],
        controller=True,
    )
    return client.V1ConfigMap(
        metadata=client.V1ObjectMeta(
            name=metadata["name"], namespace=metadata["namespace"], owner_references=[owner]
        ),
        data={"text": greeting["spec"]["text"]},
    )


def reconcile(wanted, actual):
    """Make the cluster match `wanted`. `actual` is the ConfigMap as it is, or None."""
    name, namespace = wanted.metadata.name, wanted.metadata.namespace
    if actual is None:
        api.create_namespaced_config_map(namespace, wanted)
    elif actual.data != wanted.data:
        actual.data = wanted.data
        api.replace_namespaced_config_map(name, namespace, actual)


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
