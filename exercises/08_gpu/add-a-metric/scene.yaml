addon: {name: gpu, nvidia: worker-2}
---
gpu: {node: worker-2, card: 1, metric: DCGM_FI_DEV_PCIE_REPLAY_COUNTER, value: 51200}
