wrong:
  - name: shrinks the request under the default limit
    run: kubectl set resources deployment indexer --requests=memory=128Mi
    fails: still requests 256Mi
  - name: sets a limit above the maximum
    run: kubectl set resources deployment indexer --limits=memory=1Gi
    observe: 1
    fails: has its pod ready
  - name: deletes the LimitRange
    from_solution: true
    run: kubectl delete limitrange house-rules
    fails: house-rules is left as it was
  - name: raises the default limit, and puts it back
    from_solution: true
    run: |
      for limit in 512Mi 128Mi; do
        kubectl patch limitrange house-rules --type=json \
          -p '[{"op": "replace", "path": "/spec/limits/0/default/memory", "value": "'$limit'"}]'
      done
    fails: house-rules is left as it was
