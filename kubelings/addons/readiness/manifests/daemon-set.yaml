# On the node's network, so that a reporter finds its own node's endpoint at 127.0.0.1.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: $name, namespace: kube-system, labels: {app: $name}}
spec:
  selector:
    matchLabels: {app: $name}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 100%}
  template:
    metadata:
      labels: {app: $name}
    spec:
      serviceAccountName: $name
      priorityClassName: system-node-critical
      hostNetwork: true
      nodeSelector: {$label: "$value"}
      tolerations:
        - operator: Exists
