apiVersion: v1
kind: ConfigMap
metadata: {name: node-readiness-condition-gpu-metrics, namespace: kube-system}
data:
  metrics.yaml: |
    # Kept paging at night. Silenced until someone has time to look.
    disabledMetrics:
      - DCGM_FI_DEV_ROW_REMAP_FAILURE
---
addon: {name: gpu, nvidia: [worker-2, worker-3]}
---
nodes:
  worker-3: {cordon: true}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trainer}
spec:
  replicas: 1
  # A rolling update would need a free node for each new pod, and can deadlock without one.
  strategy: {type: Recreate}
  selector: {matchLabels: {app: trainer}}
  template:
    metadata: {labels: {app: trainer}}
    spec:
      terminationGracePeriodSeconds: 1
      tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
      containers: [{name: train, image: "nginx:1.29-alpine", resources: {limits: {nvidia.com/gpu: 4}}}]
---
wait: trainer_is_on_worker_2
---
gpu: {node: worker-2, card: 0, metric: DCGM_FI_DEV_ROW_REMAP_FAILURE, value: 1, lasting: true}
---
gpu: {node: worker-2, card: 2, xid: 79}
---
# Harmless, and lasting: a repair of the whole node leaves these, and only a new card does not.
gpu: {node: worker-2, card: 1, metric: DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS, value: 3, lasting: true}
---
gpu: {node: worker-2, card: 3, metric: DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS, value: 1, lasting: true}
---
apiVersion: v1
kind: Pod
metadata: {name: burn-in}
spec:
  terminationGracePeriodSeconds: 1
  nodeSelector: {kubernetes.io/hostname: worker-2}
  tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  containers: [{name: test, image: "nginx:1.29-alpine", resources: {limits: {nvidia.com/gpu: 4}}}]
