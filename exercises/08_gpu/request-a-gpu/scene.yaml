nodes:
  worker-2:
    capacity: {nvidia.com/gpu: "4"}
    taints: ["nvidia.com/gpu:NoSchedule"]
---
# The pod as it was before anyone tried to give it a GPU.
apiVersion: v1
kind: Pod
metadata: {name: trainer}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: train, image: "nginx:1.29-alpine"}]
