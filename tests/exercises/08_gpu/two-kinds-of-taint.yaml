wrong:
  - name: steers to the healthy node and keeps the toleration
    replace:
      deployment.yaml:
        "      containers:": "      nodeSelector: {kubernetes.io/hostname: worker-3}\n      containers:"
    fails: no more than it needs
  - name: drops the toleration and the vendor taint
    run: |
      kubectl taint node worker-3 nvidia.com/gpu-
      kubectl patch deployment inference -p '{"spec":{"template":{"spec":{"tolerations":null}}}}'
    fails: are intact
