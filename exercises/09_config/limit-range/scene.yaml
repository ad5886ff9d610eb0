apiVersion: v1
kind: LimitRange
metadata: {name: house-rules}
spec:
  limits:
    - type: Container
      defaultRequest: {memory: 64Mi}
      default: {memory: 128Mi}
      max: {memory: 512Mi}
---
wait: rules_are_enforced
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: plain
      image: busybox:1.37
      command: [sleep, infinity]
---
apply: indexer.yaml
