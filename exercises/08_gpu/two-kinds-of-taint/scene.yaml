addon: {name: gpu, nvidia: worker-2}
---
gpu: {node: worker-2, card: 1, xid: 79}
---
apply: deployment.yaml
---
wait: inference_is_on_the_faulty_node
---
# Only now, so that the pod had no other node to choose.
addon: {name: gpu, nvidia: worker-3}
