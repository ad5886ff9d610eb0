# Saving this file does not apply it.
apiVersion: kubelings.example/v1
kind: Feature
metadata:
  name: checkout
spec:
  enabled: true
  percent: 25
---
apiVersion: kubelings.example/v1
kind: Feature
metadata:
  name: suggestions
spec:
  percent: 50
