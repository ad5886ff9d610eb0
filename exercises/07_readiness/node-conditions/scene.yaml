nodes:
  worker-1:
    conditions:
      KernelDeadlock: &no-deadlock {status: "False", reason: KernelHasNoDeadlock}
      example.com/NetworkReady: &routed {status: "True", reason: RoutesInstalled}
      example.com/ClockSynced: &synced {status: "True", reason: InStep}
  worker-2:
    conditions:
      KernelDeadlock: *no-deadlock
      example.com/NetworkReady: *routed
      example.com/ClockSynced: {status: "False", reason: NoTimeServer, message: 4 s adrift}
  worker-3:
    conditions:
      KernelDeadlock: *no-deadlock
      example.com/NetworkReady: {status: "False", reason: RoutesMissing, message: no pod routes}
      example.com/ClockSynced: *synced
---
addon: {name: readiness}
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: {name: node-checks}
spec:
  enforcementMode: continuous
  nodeSelector:
    matchExpressions: [{key: node-role.kubernetes.io/control-plane, operator: DoesNotExist}]
  conditions:
    - {type: example.com/NetworkReady, requiredStatus: "True"}
    - {type: KernelDeadlock, requiredStatus: "False"}
  taint: {key: readiness.k8s.io/node-checks, value: pending, effect: NoSchedule}
---
wait: a_worker_is_tainted
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
      containers: [{name: web, image: "nginx:1.29-alpine"}]
