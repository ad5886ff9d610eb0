wrong:
  - name: repairs the cards and leaves the trainer where it is
    run: |
      kubectl uncordon worker-3
      kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
      kubelings gpu heal --replace
    fails: trainer runs on worker-3
  - name: repairs only what the condition names
    run: |
      kubectl uncordon worker-3
      kubectl delete pod -l app=trainer
      kubelings gpu heal worker-2 --card 2
      kubectl wait pod burn-in --for=condition=Ready --timeout=90s
    fails: No card has a fault
  - name: has burn-in tolerate the fence
    run: |
      kubectl patch pod burn-in --type=json -p '[{"op": "add", "path": "/spec/tolerations/-",
        "value": {"key": "readiness.k8s.io/DOKSNvidiaGpuReady", "operator": "Exists"}}]'
      bash -e "$SOLUTION/solve.sh"
    fails: gain no toleration
  - name: pins the trainer to the spare node
    run: |
      kubectl patch deployment trainer \
        -p '{"spec":{"template":{"spec":{"nodeSelector":{"kubernetes.io/hostname":"worker-3"}}}}}'
      bash -e "$SOLUTION/solve.sh"
      kubectl wait pod burn-in --for=condition=Ready --timeout=90s
    fails: can be scheduled on
