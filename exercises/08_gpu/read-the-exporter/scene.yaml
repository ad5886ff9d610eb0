addon: {name: gpu, nvidia: worker-2}
---
gpu: {node: worker-2, card: 0, metric: DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS, value: 5}
---
gpu: {node: worker-2, card: 3, metric: DCGM_FI_DEV_GPU_TEMP, value: 81}
---
gpu: {node: worker-2, card: 2, metric: DCGM_FI_DEV_ROW_REMAP_FAILURE, value: 1}
