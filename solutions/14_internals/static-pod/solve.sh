kubelings node shell worker-2 -- sh -c \
  'cd /etc/kubernetes/manifests && rm legacy.yaml && cat > beacon.yaml' < beacon.yaml
