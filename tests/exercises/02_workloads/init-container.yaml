wrong:
  - name: keeps the steps in the order found
    replace:
      pod.yaml: {"    - name: render\n": "  initContainers:\n    - name: render\n"}
    fails: ran render to success
  - name: only stops the restarts
    replace:
      pod.yaml: {"  volumes:": "  restartPolicy: OnFailure\n  volumes:"}
    fails: ran fetch to success
