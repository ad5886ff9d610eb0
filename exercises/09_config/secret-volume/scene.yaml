apiVersion: v1
kind: Secret
metadata: {name: db-login, namespace: default}
data: {password: cGx1bS1rZXR0bGUtNDI=}
---
apply: api.yaml
