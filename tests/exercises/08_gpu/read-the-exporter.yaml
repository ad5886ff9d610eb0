wrong:
  - name: blames the temperature
    write:
      answers.yaml: "{metric: DCGM_FI_DEV_GPU_TEMP, gpu: 3, hottest: 3}"
    fails: what tainted worker-2
  - name: counts the cards from one
    run: |
      bash -e "$SOLUTION/solve.sh"
      awk '/^gpu:/ {$2 += 1} {print}' answers.yaml > shifted && mv shifted answers.yaml
    fails: the card at fault
