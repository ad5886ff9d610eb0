wrong:
  - name: uncordons both
    run: kubectl uncordon worker-1 worker-3
    fails: stays cordoned
  - name: removes the taint, which comes back
    run: |
      kubectl taint node worker-3 node.kubernetes.io/unschedulable-
      kubectl wait node worker-3 --for=jsonpath='{.spec.taints[0].key}'=node.kubernetes.io/unschedulable
    fails: has all 2 pods ready
  - name: shrinks the request
    run: kubectl set resources deployment web --requests=cpu=100m
    fails: keeps its requests
  - name: uncordons both, then cordons one again and clears it
    run: |
      kubectl uncordon worker-1 worker-3
      kubectl cordon worker-1
      kubectl delete pod -l app=web --field-selector spec.nodeName=worker-1
    fails: stays cordoned
right:
  - name: clears the field
    run: kubectl patch node worker-3 -p '{"spec":{"unschedulable":false}}'
  - name: also leaves a note on the node that stays cordoned
    run: |
      kubectl annotate node worker-1 note=checked
      kubectl uncordon worker-3
