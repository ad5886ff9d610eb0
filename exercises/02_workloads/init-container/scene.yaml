apply: pod.yaml
