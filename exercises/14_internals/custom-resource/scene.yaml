apply: definition.yaml
