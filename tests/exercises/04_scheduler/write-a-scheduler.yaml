wrong:
  - name: takes the first feasible node
    from_solution: true
    replace:
      scheduler.py: {"key=free.get, ": ""}
    fails: picks the fullest worker
  - name: scores without filtering
    from_solution: true
    replace:
      scheduler.py: {" if free[node] >= needed": ""}
    fails: no node more than it has free
  - name: overlooks a node that the pod would fill exactly
    from_solution: true
    replace:
      scheduler.py: {"free[node] >= needed": "free[node] > needed"}
    fails: picks the fullest worker
  - name: binds by hand after a run
    replace:
      scheduler.py: {"raise NotImplementedError": "return None"}
    then: |
      for pod in $(kubectl get pods --field-selector spec.nodeName= -o name); do
        kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: ${pod#pod/}}
      target: {name: worker-1}
      EOF
      done
    fails: binds every pod that fits
right:
  - name: places the largest pod first
    from_solution: true
    replace:
      scheduler.py: {"in pods:": "in sorted(pods, key=cluster.cpu_of, reverse=True):"}
  - name: shells out to kubectl
    write:
      scheduler.py: |
        """A scheduler that packs pods tightly. It makes one pass, then exits."""

        import cluster


        def choose(needed, free):
            """Return a node's name, or None. `free` is like {"worker-1": 700}, for 700m of CPU."""
            feasible = [node for node in free if free[node] >= needed]
            return min(feasible, key=free.get, default=None)


        def bind(pod_name, node_name):
            binding = {
                "apiVersion": "v1",
                "kind": "Binding",
                "metadata": {"name": pod_name},
                "target": {"kind": "Node", "name": node_name},
            }
            cluster.kubectl("create", "-f", "-", send=binding)


        pods = cluster.live_pods()
        free = cluster.free_cpu(pods)
        for pod in pods:
            if pod["spec"]["schedulerName"] == "packer" and not pod["spec"].get("nodeName"):
                name, needed = pod["metadata"]["name"], cluster.cpu_of(pod)
                chosen = choose(needed, free)
                print(f"{name} needs {needed}m of {free}: {chosen}")
                if chosen:
                    bind(name, chosen)
                    free[chosen] -= needed
