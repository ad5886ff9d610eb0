apiVersion: v1
kind: Pod
metadata: {name: orders}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - {name: web, image: "nginx:1.29-alpine", env: [{name: LOG_LEVEL, value: info}]}
    - {name: helper, image: "busybox:1.37", command: [sleep, "86400"]}
---
apiVersion: v1
kind: Pod
metadata: {name: mail}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - {name: web, image: "nginx:1.29-alpine", env: [{name: LOG_LEVEL, value: debug}]}
---
apiVersion: v1
kind: Pod
metadata: {name: payments}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: web
      image: nginx:1.29-alpine
      env: [{name: REGION, value: north}, {name: LOG_LEVEL, value: debug}]
---
apiVersion: v1
kind: Pod
metadata: {name: search}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: web
      image: nginx:1.29-alpine
      env: [{name: INDEX, value: debug}, {name: LOG_LEVEL, value: warn}]
