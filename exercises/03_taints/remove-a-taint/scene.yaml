nodes:
  worker-3:
    labels: {team: payments, repair: disk}
    taints: ["disk=failing:NoSchedule", "disk=slow:PreferNoSchedule", "team=payments:NoSchedule"]
---
apiVersion: v1
kind: Pod
metadata: {name: ledger}
spec:
  terminationGracePeriodSeconds: 1
  nodeSelector: {team: payments}
  tolerations: [{key: team, value: payments, effect: NoSchedule}]
  containers: [{name: ledger, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: disk-test}
spec:
  selector: {matchLabels: {app: disk-test}}
  template:
    metadata: {labels: {app: disk-test}}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {repair: disk}
      tolerations: [{key: disk, operator: Exists}, {key: team, operator: Exists}]
      containers: [{name: test, image: "nginx:1.29-alpine"}]
