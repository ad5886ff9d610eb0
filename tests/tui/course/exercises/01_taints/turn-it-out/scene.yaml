apiVersion: v1
kind: Pod
metadata: {name: squatter}
spec:
  nodeName: worker-1
  terminationGracePeriodSeconds: 1
  containers: [{name: main, image: "nginx:1.29-alpine", resources: {requests: {cpu: 250m}}}]
