# The namespace and the Deployment have upstream's names, so a lesson's commands fit both.
apiVersion: v1
kind: Namespace
metadata:
  name: nrr-system
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: nrr-controller-manager, namespace: nrr-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: node-readiness-controller
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, patch]}
  - apiGroups: [readiness.node.x-k8s.io]
    resources: [nodereadinessrules]
    verbs: [list, watch, patch]
  - {apiGroups: [readiness.node.x-k8s.io], resources: [nodereadinessrules/status], verbs: [patch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: node-readiness-controller
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: node-readiness-controller}
subjects:
  - {kind: ServiceAccount, name: nrr-controller-manager, namespace: nrr-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nrr-controller-manager
  namespace: nrr-system
  labels: {app: nrr-controller-manager}
spec:
  selector:
    matchLabels: {app: nrr-controller-manager}
  replicas: 1
  strategy: {type: Recreate} # There is no leader election.
  template:
    metadata:
      labels: {app: nrr-controller-manager}
    spec:
      serviceAccountName: nrr-controller-manager
      priorityClassName: system-cluster-critical
      nodeSelector: {node-role.kubernetes.io/control-plane: ""}
      tolerations:
        - {operator: Exists, effect: NoSchedule}
        - {operator: Exists, effect: NoExecute}
      containers:
        - {name: manager, program: controller}
