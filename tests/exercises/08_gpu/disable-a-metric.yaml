wrong:
  - name: disables both counts
    from_solution: true
    replace:
      override.yaml: {"AGG_TOTAL": "AGG_TOTAL\n      - DCGM_FI_DEV_ECC_DBE_VOL_TOTAL"}
    fails: Every other metric
  - name: overwrites the team's list
    replace:
      override.yaml: {additionalMetrics: disabledMetrics, PCIE_REPLAY_COUNTER: ECC_DBE_AGG_TOTAL}
    fails: Every other metric
  - name: replaces the card
    run: kubelings gpu heal worker-2 --replace
    fails: keeps the cards
