wrong:
  - name: lets the number be picked
    run: |
      kubectl patch service tickets -p '{"spec": {"type": "NodePort"}}'
    observe: 2
    fails: answers on that port of every worker
  - name: changes the inside port as well
    from_solution: true
    replace:
      service.yaml: {"port: 80\n": "port: 30080\n"}
    fails: still answers on port 80 inside
