wrong:
  - name: taints first, and makes the agent again
    from_solution: true
    run: |
      kubectl taint node worker-1 maintenance=firmware:NoExecute
      kubectl wait --for=delete pod/agent --timeout=90s
    fails: uninterrupted
  - name: only puts off the agent's eviction
    from_solution: true
    replace:
      agent.yaml: {"effect: NoExecute": "effect: NoExecute\n      tolerationSeconds: 3600"}
    then: kubectl taint node worker-1 maintenance=firmware:NoExecute
    fails: for good
  - name: restarts the agent with another image
    from_solution: true
    then: |
      bash -e "$SOLUTION/solve.sh"
      kubectl set image pod/agent agent=python:3.13-slim
    fails: uninterrupted
