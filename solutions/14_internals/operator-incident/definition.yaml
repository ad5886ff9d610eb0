apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: features.kubelings.example
spec:
  group: kubelings.example
  scope: Namespaced
  names:
    kind: Feature
    plural: features
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Enabled, type: boolean, jsonPath: .spec.enabled}
        - {name: Percent, type: integer, jsonPath: .spec.percent}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [enabled, percent]
              properties:
                enabled:
                  type: boolean
                percent:
                  type: integer
                  minimum: 0
                  maximum: 100
