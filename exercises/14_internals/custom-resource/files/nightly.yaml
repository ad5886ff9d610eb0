# Saving this file does not apply it.
apiVersion: kubelings.example/v1
kind: Backup
metadata:
  name: nightly
spec:
  database: orders
  keep: 7
