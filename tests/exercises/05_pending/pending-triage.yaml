wrong:
  - name: tolerates everything
    replace:
      billing.yaml: {"key: compliance\n          value: pci\n          effect: NoExecute": "operator: Exists"}
    fails: billing is scheduled and ready
  - name: drops the selector
    replace:
      search.yaml: {"      nodeSelector:\n        disk: sdd\n": ""}
    fails: search is scheduled and ready
  - name: swaps the claim for an empty folder
    replace:
      uploads.yaml: {"persistentVolumeClaim:\n            claimName: upload-data": "emptyDir: {}"}
    fails: uploads is scheduled and ready
  - name: fixes the rest, but removes the taint for billing
    from_solution: true
    replace:
      billing.yaml: {NoSchedule: NoExecute}
    run: kubectl taint node worker-2 compliance-
    fails: cordons of the nodes
  - name: selects the payments pool's one node by name
    from_solution: true
    replace:
      billing.yaml: {"pool: payments": "kubernetes.io/hostname: worker-2"}
    fails: billing is scheduled and ready
