wrong:
  - name: is content with one key
    from_solution: true
    replace:
      policy.yaml: {".all(": ".exists("}
    observe: 2
    fails: among others
  - name: denies in kube-system too
    replace:
      policy.yaml: {Warn: Deny, "has(object.spec.tolerations[0].key)": "object.spec.tolerations.all(t, has(t.key))"}
    observe: 2
    fails: admitted in kube-system
  - name: exempts every namespace that begins with kube-
    replace:
      policy.yaml:
        Warn: Deny
        "has(object.spec.tolerations[0].key)": "request.namespace.startsWith('kube-') || object.spec.tolerations.all(t, has(t.key))"
    observe: 2
    fails: in other namespaces too
  - name: looks only at new pods
    from_solution: true
    replace:
      policy.yaml: {"[CREATE, UPDATE]": "[CREATE]"}
    observe: 3
    fails: to a live pod
  - name: lists the namespaces that there are today
    from_solution: true
    replace:
      policy.yaml: {NotIn: In, "[kube-system]": "[kubelings, default, kube-public, kube-node-lease]"}
    observe: 3
    fails: in other namespaces too
right:
  - name: exempts kube-system in the expression
    replace:
      policy.yaml:
        Warn: Deny
        "has(object.spec.tolerations[0].key)": "request.namespace == 'kube-system' || !object.spec.tolerations.exists(t, !has(t.key))"
