# Yesterday's copy, with your two edits. Saving this file does not apply it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  resourceVersion: "42"
data:
  connections: "200"
  database: db-old
  timeout: 30s
