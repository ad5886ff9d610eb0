wrong:
  - name: resets the noisy card as well
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubelings gpu heal worker-3 --card 0
    fails: other cards
  - name: disables the metrics
    write:
      answers.yaml: "{block: gfx, corrected: 4182}"
    run: |
      kubectl -n kube-system create configmap node-readiness-condition-gpu-metrics \
        --from-literal='metrics.yaml=disabledMetrics: [GPU_ECC_UNCORRECT_GFX, GPU_ECC_UNCORRECT_TOTAL]'
      kubectl wait pod simulate --for=condition=Ready --timeout=90s
    fails: is repaired
right:
  - name: writes the count with a comma
    write:
      answers.yaml: |
        block: GFX
        corrected: 4,182
    run: kubelings gpu heal worker-3 --card 2
