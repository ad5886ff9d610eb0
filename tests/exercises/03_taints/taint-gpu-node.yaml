wrong:
  - name: only taints the node
    run: kubectl taint node worker-2 workload=gpu:NoSchedule
    fails: has no pod on worker-2
  - name: scales to zero
    run: |
      kubectl taint node worker-2 workload=gpu:NoSchedule
      kubectl scale deployment web --replicas=0
    fails: has all 4 pods ready
  - name: evicts with NoExecute instead
    run: kubectl taint node worker-2 workload=gpu:NoExecute
    fails: has the taint
  - name: pins web with nodeName
    run: |
      kubectl taint node worker-2 workload=gpu:NoSchedule
      kubectl patch deployment web -p '{"spec":{"template":{"spec":{"nodeName":"worker-1"}}}}'
    fails: placed by the scheduler
  - name: lets web onto the control plane instead
    run: |
      kubectl taint node worker-2 workload=gpu:NoSchedule
      kubectl patch deployment web -p '{"spec":{"template":{"spec":{"tolerations":
        [{"key":"node-role.kubernetes.io/control-plane"}]}}}}'
    fails: no more than it needs
right:
  - name: deletes the pods on that node
    run: |
      kubectl taint node worker-2 workload=gpu:NoSchedule
      kubectl delete pod -l app=web --field-selector spec.nodeName=worker-2
