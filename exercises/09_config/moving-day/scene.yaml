apiVersion: v1
kind: Namespace
metadata: {name: old-shop}
---
apiVersion: v1
kind: Secret
metadata: {name: bank, namespace: old-shop}
stringData: {token: amber-walrus-17}
---
apiVersion: v1
kind: Secret
metadata: {name: bank}
stringData: {token: YW1iZXItd2FscnVzLTE3}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: platform}
data: {live-db-host: db.internal, test-db-host: db.test.internal}
---
apiVersion: v1
kind: LimitRange
metadata: {name: house-rules}
spec:
  limits:
    - type: Container
      defaultRequest: {cpu: 500m, memory: 128Mi}
      default: {cpu: "1", memory: 256Mi}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: budget}
spec:
  hard: {requests.cpu: 600m, requests.memory: 512Mi}
---
wait: rules_are_enforced
---
apply: checkout.yaml
