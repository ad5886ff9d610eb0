apiVersion: v1
kind: Pod
metadata: {name: trainer}
spec:
  nodeSelector: {workload: gpu}
  containers: [{name: main, image: "nginx:1.29-alpine"}]
  tolerations: [{key: workload, operator: Exists}]
