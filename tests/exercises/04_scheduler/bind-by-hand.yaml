wrong:
  - name: binds it to the control plane
    replace:
      binding.yaml: {WHAT: manual-sched, WHERE: control-plane}
    fails: stays off the control plane
  - name: makes a new pod of the same name
    run: |
      kubectl delete pod manual-sched
      kubectl run manual-sched --image=nginx:1.29-alpine
    fails: is still the same object
right:
  - name: saves the file
    replace:
      binding.yaml: {WHAT: manual-sched, WHERE: worker-2}
  - name: both creates and saves the file, for another worker
    replace:
      binding.yaml: {WHAT: manual-sched, WHERE: worker-3}
    run: kubectl create -f binding.yaml
