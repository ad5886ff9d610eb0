apiVersion: v1
kind: Namespace
metadata:
  name: kubelings
  labels: {pod-security.kubernetes.io/enforce: privileged, debugging: "true"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: name-your-taints}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, UPDATE]}
  validations:
    - message: every toleration must have a key
      expression: "!has(object.spec.tolerations) || object.spec.tolerations.all(t, has(t.key))"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: name-your-taints}
spec:
  policyName: name-your-taints
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
        - {key: debugging, operator: DoesNotExist}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: reports}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: settings-reader}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: settings-readers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: settings-reader}
subjects:
  - {kind: User, name: auditor}
  - {kind: ServiceAccount, name: reports, namespace: kubelings}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: debugger}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [create, get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: debugging}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: debugger}
subjects:
  - {kind: ServiceAccount, name: default, namespace: kubelings}
---
apply: web.yaml
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
spec:
  replicas: 1
  selector:
    matchLabels:
      app: reports
  template:
    metadata:
      labels:
        app: reports
    spec:
      serviceAccountName: reports
      terminationGracePeriodSeconds: 1
      containers:
        - name: reports
          image: busybox:1.37
          command: [sleep, "604800"]
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
            seccompProfile:
              type: RuntimeDefault
---
apiVersion: v1
kind: Pod
metadata: {name: node-metrics}
spec:
  serviceAccountName: reports
  nodeSelector: {kubernetes.io/hostname: control-plane}
  tolerations: [{operator: Exists}]
  hostPID: true
  terminationGracePeriodSeconds: 1
  containers:
    - name: metrics
      image: busybox:1.37
      command: [sleep, "604800"]
