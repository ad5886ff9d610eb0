wrong:
  - name: deletes only the mirror
    run: |
      kubelings node shell worker-2 -- sh -c 'cat > /etc/kubernetes/manifests/beacon.yaml' < beacon.yaml
      kubectl wait --for=create pod/beacon-worker-2 --timeout=90s
      kubectl wait --for=condition=Ready pod/beacon-worker-2 --timeout=90s
      kubectl delete pod relic-worker-2 --force
    fails: relic is gone
  - name: makes an ordinary pod with the mirror's name
    replace:
      beacon.yaml: {"beacon\n  namespace": "beacon-worker-2\n  namespace", "spec:": "spec:\n  nodeName: worker-2"}
    run: |
      kubelings node shell worker-2 -- rm /etc/kubernetes/manifests/legacy.yaml
      kubectl apply -f beacon.yaml
    fails: mirror of a static pod
