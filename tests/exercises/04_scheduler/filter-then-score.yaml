wrong:
  - name: prefers the node with fewer pods
    write:
      answers.yaml: "{feasible: [worker-1, worker-2], no-room: worker-3, preferred: worker-1}"
    fails: "preferred:"
  - name: forgets the control plane's taint
    write:
      answers.yaml: |
        feasible: [control-plane, worker-1, worker-2]
        no-room: worker-3
        preferred: worker-2
    fails: "feasible:"
right:
  - name: tries it out, then answers
    run: |
      kubectl scale deployment render --replicas=2
      kubectl rollout status deployment render
    write:
      answers.yaml: "{feasible: [worker-2, worker-1], no-room: worker-3, preferred: worker-2}"
