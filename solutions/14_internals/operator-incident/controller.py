"""Copies each Feature into a ConfigMap. It makes one pass, then exits."""

import json

from kubernetes import client, config

config.load_kube_config()  # The same file that kubectl reads.
api = client.CoreV1Api()


def desired(feature):
    """Return the ConfigMap that this Feature should have."""
    metadata = feature["metadata"]
    owner = client.V1OwnerReference(
        api_version=feature["apiVersion"],
        kind=feature["kind"],
        name=metadata["name"],
        uid=metadata["uid"],
        controller=True,
    )
    return client.V1ConfigMap(
        metadata=client.V1ObjectMeta(
            name=metadata["name"], namespace=metadata["namespace"], owner_references=[owner]
        ),
        data={key: json.dumps(feature["spec"][key]) for key in ("enabled", "percent")},
    )


def reconcile(wanted, actual):
    """Make the cluster match `wanted`. `actual` is the ConfigMap as it is, or None."""
    name, namespace = wanted.metadata.name, wanted.metadata.namespace
    if actual is None:
        api.create_namespaced_config_map(namespace, wanted)
        return
    data = actual.data | wanted.data
    if data != actual.data:
        actual.data = data
        api.replace_namespaced_config_map(name, namespace, actual)


# The client has a class for each built-in kind, and gives a custom kind as plain dicts.
features = client.CustomObjectsApi().list_cluster_custom_object(
    "kubelings.example", "v1", "features"
)
for feature in features["items"]:
    name, namespace = feature["metadata"]["name"], feature["metadata"]["namespace"]
    found = api.list_namespaced_config_map(namespace, field_selector=f"metadata.name={name}")
    actual = found.items[0] if found.items else None
    print(f"{name} wants {feature['spec']}, and has {actual and actual.data}")
    reconcile(desired(feature), actual)
