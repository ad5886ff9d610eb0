title: "Incident: the new node stays tainted"
order: 80
tracks: [gpu]
incident: true
# A node agent may tolerate every taint, as cp-bridge does. The check guards web's tolerations.
allows: [broad-toleration]
docs: https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/#taints-and-tolerations
