apiVersion: v1
kind: Pod
metadata:
  name: render
spec:
  nodeSelector:
    workload: gpu
  tolerations:
    - key: workload
      operator: Equal
      value: GPU
      effect: NoSchedule
  containers:
    - name: render
      image: nginx:1.29-alpine
  terminationGracePeriodSeconds: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: encode
spec:
  nodeSelector:
    workload: gpu
  tolerations:
    - key: workload
      operator: Equal
      value: gpu
      effect: NoExecute
  containers:
    - name: encode
      image: nginx:1.29-alpine
  terminationGracePeriodSeconds: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: infer
spec:
  nodeSelector:
    workload: gpu
  tolerations:
    - key: workload
      operator: Equal
      effect: NoSchedule
  containers:
    - name: infer
      image: nginx:1.29-alpine
  terminationGracePeriodSeconds: 1
