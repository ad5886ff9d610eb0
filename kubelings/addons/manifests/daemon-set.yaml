# On the node's network, so that a reporter finds its own node's endpoint at 127.0.0.1.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: $name, namespace: kube-system}
spec:
  updateStrategy:
    rollingUpdate: {maxUnavailable: 100%}
  template:
    spec:
      serviceAccountName: $name
      priorityClassName: system-node-critical
      hostNetwork: true
      nodeSelector: {$label: "$value"}
      tolerations:
        - operator: Exists
