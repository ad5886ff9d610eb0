apply: policy.yaml
