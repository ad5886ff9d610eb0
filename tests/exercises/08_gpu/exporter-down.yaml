wrong:
  - name: deletes the reporter and writes the condition by hand
    run: |
      kubectl -n kube-system rollout undo daemonset dcgm-exporter
      kubectl -n kube-system delete daemonset nvidia-gpu-reporter --cascade=foreground
      kubectl patch node worker-2 --subresource=status -p \
        '{"status":{"conditions":[{"type":"doks.kubernetes.io/NvidiaGpuReady","status":"True"}]}}'
      kubectl wait pod render --for=condition=Ready --timeout=90s
    fails: back in service
  - name: relabels the node to suit the selector
    run: |
      kubelings gpu heal worker-2
      kubectl label node worker-2 doks.digitalocean.com/gpu-brand=NVIDIA --overwrite
    fails: labels of the nodes
  - name: replaces all four cards
    run: |
      kubectl -n kube-system rollout undo daemonset dcgm-exporter
      kubelings gpu heal worker-2 --replace
    fails: No working card has been replaced
right:
  - name: repairs the whole idle node
    run: |
      kubectl -n kube-system rollout undo daemonset dcgm-exporter
      kubelings gpu heal worker-2
