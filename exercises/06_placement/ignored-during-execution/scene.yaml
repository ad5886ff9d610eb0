nodes:
  worker-1: {labels: {audit: passed, disk: ssd, network: public}}
  worker-2: {labels: {audit: failed, disk: hdd, network: private}}
  worker-3: {labels: {audit: failed, disk: hdd, network: public}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: payments}
spec:
  selector: {matchLabels: {app: payments}}
  template:
    metadata: {labels: {app: payments}}
    spec:
      terminationGracePeriodSeconds: 1
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{key: audit, operator: In, values: [passed]}]
      containers: [{name: app, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      terminationGracePeriodSeconds: 1
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{key: disk, operator: NotIn, values: [hdd]}]
      containers: [{name: app, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports}
spec:
  selector: {matchLabels: {app: reports}}
  template:
    metadata: {labels: {app: reports}}
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector: {network: private}
      containers: [{name: app, image: "nginx:1.29-alpine"}]
---
wait: all_are_running
---
nodes:
  worker-1: {labels: {audit: failed}}
  worker-2: {labels: {network: public}}
  worker-3: {labels: {audit: passed, network: private}}
