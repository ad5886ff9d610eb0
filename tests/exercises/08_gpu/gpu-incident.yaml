wrong:
  - name: repairs the cards and leaves the trainer where it is
    run: |
      kubectl uncordon worker-3
      kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
      kubelings gpu heal worker-2 --card 2
      kubelings gpu heal worker-2 --card 0 --replace
    fails: trainer runs on worker-3
  - name: replaces every card without a diagnosis
    run: |
      kubectl uncordon worker-3
      kubectl rollout restart deployment trainer
      kubectl rollout status deployment trainer --timeout=120s
      kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
      kubelings gpu heal --replace
      kubectl wait pod burn-in --for=condition=Ready --timeout=90s
    fails: No sound card has been replaced
  - name: replaces a card for its corrected errors
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubelings gpu heal worker-2 --card 3 --replace
    fails: No sound card has been replaced
  - name: repairs only what the condition names
    run: |
      kubectl uncordon worker-3
      kubectl delete pod -l app=trainer
      kubelings gpu heal worker-2 --card 2
      kubectl wait pod burn-in --for=condition=Ready --timeout=90s
    fails: No card has a fault
  - name: has burn-in tolerate the readiness taint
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
  - name: repairs the cards under the trainer, and moves it afterwards
    run: |
      kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
      kubelings gpu heal worker-2 --card 2
      kubectl uncordon worker-3
      kubectl rollout restart deployment trainer
      kubectl rollout status deployment trainer --timeout=120s
      kubelings gpu heal worker-2 --card 0 --replace
    fails: No card is repaired while trainer runs on it
right:
  - name: repairs the whole emptied node, and replaces the card that is still faulty
    run: |
      kubectl uncordon worker-3
      kubectl rollout restart deployment trainer
      kubectl rollout status deployment trainer --timeout=120s
      kubectl -n kube-system patch configmap node-readiness-condition-gpu-metrics \
        -p '{"data": {"metrics.yaml": "disabledMetrics: []"}}'
      kubelings gpu heal worker-2
      kubelings gpu heal worker-2 --card 0 --replace
  - name: stops the trainer, and replaces both faulty cards
    run: |
      kubectl scale deployment trainer --replicas=0
      kubectl delete pod -l app=trainer --ignore-not-found
      kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
      kubelings gpu heal worker-2 --card 0 --replace
      kubelings gpu heal worker-2 --card 2 --replace
      kubectl wait pod burn-in --for=condition=Ready --timeout=90s
      kubectl uncordon worker-3
      kubectl scale deployment trainer --replicas=1
  - name: tries a repair of the idle spare node first
    run: |
      kubelings gpu heal worker-3
      bash -e "$SOLUTION/solve.sh"
