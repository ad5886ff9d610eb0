apply: statefulset.yaml
