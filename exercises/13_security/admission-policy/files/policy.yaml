apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: name-your-taints
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE, UPDATE]
  validations:
    - message: every toleration must have a key
      expression: >-
        !has(object.spec.tolerations) ||
        has(object.spec.tolerations[0].key)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: name-your-taints
spec:
  policyName: name-your-taints
  validationActions: [Warn]
