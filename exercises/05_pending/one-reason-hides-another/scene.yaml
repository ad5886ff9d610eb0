apiVersion: v1
kind: Pod
metadata:
  name: old-indexer
  labels: {status: retired}
spec:
  nodeName: worker-3
  terminationGracePeriodSeconds: 1
  containers:
    - name: old-indexer
      image: nginx:1.29-alpine
      resources:
        requests:
          memory: 900Mi
---
apiVersion: v1
kind: Pod
metadata:
  name: query-cache
  labels: {status: live}
spec:
  nodeName: worker-3
  terminationGracePeriodSeconds: 1
  containers:
    - name: query-cache
      image: nginx:1.29-alpine
      resources:
        requests:
          memory: 700Mi
---
wait: residents_are_running
---
nodes:
  worker-3: {taints: ["dedicated=search:NoSchedule"], cordon: true}
---
apply: pod.yaml
---
call: fail_twice_for_the_cordon
---
nodes:
  # One change, not two: a second could prompt another try, and so a fresh event.
  worker-3: {cordon: false, untaint: [node.kubernetes.io/unschedulable]}
