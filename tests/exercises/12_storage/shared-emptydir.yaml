wrong:
  - name: gives each container a volume of its own
    from_solution: true
    replace:
      pod.yaml:
        "pages\n          mountPath: /out": "drafts\n          mountPath: /out"
        "  volumes:": "  volumes:\n    - {name: drafts, emptyDir: {}}"
    fails: serves the writer's page
  - name: lets web write
    from_solution: true
    replace:
      pod.yaml: {"readOnly: true": "readOnly: false"}
    fails: but not write to it
right:
  - name: keeps the folder in memory
    from_solution: true
    replace:
      pod.yaml: {"emptyDir: {}": "emptyDir: {medium: Memory, sizeLimit: 8Mi}"}
