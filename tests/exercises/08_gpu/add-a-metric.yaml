wrong:
  - name: tracks the temperature too
    replace:
      override.yaml: {"[]": "[DCGM_FI_DEV_PCIE_REPLAY_COUNTER, DCGM_FI_DEV_GPU_TEMP]"}
    fails: healthy cards would pass
  - name: gives part of the name
    replace:
      override.yaml: {"[]": "[PCIE_REPLAY_COUNTER]"}
    fails: tracks the metric
