apply: api.yaml
