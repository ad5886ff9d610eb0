# Label values are case-sensitive, so NVIDIA selected no node.
kubectl -n kube-system patch daemonset dcgm-exporter \
  -p '{"spec":{"template":{"spec":{"nodeSelector":{"doks.digitalocean.com/gpu-brand":"nvidia"}}}}}'
# Back on the node, the exporter answers 500, and its log names the card.
kubelings gpu heal worker-2 --card 3
