nodes:
  worker-3: {taints: ["retiring=true:NoExecute"]}
---
apiVersion: v1
kind: Pod
metadata:
  name: database
spec:
  nodeName: worker-1
  terminationGracePeriodSeconds: 1
  containers:
    - name: database
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 900m
---
wait: database_is_running
---
apply: pod.yaml
---
apiVersion: v1
kind: Pod
metadata:
  name: picky
spec:
  nodeName: worker-2
  nodeSelector: {disk: ssd}
  terminationGracePeriodSeconds: 1
  containers:
    - name: picky
      image: nginx:1.29-alpine
