apiVersion: v1
kind: Pod
metadata: {name: hello}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: greeter, image: "nginx:1.29-alpine"}]
