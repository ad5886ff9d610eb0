apiVersion: v1
kind: ServiceAccount
metadata: {name: inventory}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: node-reader}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: settings-reader}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: inventory-nodes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: node-reader}
subjects:
  - {kind: ServiceAccount, name: inventory, namespace: kubelings}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: settings-readers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: settings-reader}
subjects:
  - {kind: User, name: auditor}
  - {kind: ServiceAccount, name: inventory, namespace: kubelings}
