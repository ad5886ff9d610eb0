apply: deployment.yaml
