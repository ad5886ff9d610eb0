nodes:
  worker-2: {cordon: true}
---
apiVersion: v1
kind: Pod
metadata:
  name: database
spec:
  nodeSelector:
    kubernetes.io/hostname: worker-1
  terminationGracePeriodSeconds: 1
  containers:
    - name: database
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 900m
---
apiVersion: v1
kind: Pod
metadata:
  name: payroll
spec:
  schedulerName: stopgap
  schedulingGates:
    - name: example.com/outage
  terminationGracePeriodSeconds: 1
  containers:
    - name: payroll
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 800m
---
apply: api.yaml
---
apply: mailer.yaml
