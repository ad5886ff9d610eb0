wrong:
  - name: only creates
    from_solution: true
    replace:
      controller.py: {'actual.get("data") != wanted["data"]': "False"}
    fails: corrects a wrong ConfigMap
  - name: names no owner
    from_solution: true
    replace:
      controller.py: {', "ownerReferences": [owner]': ""}
    fails: own its ConfigMap
  - name: deletes and makes again
    from_solution: true
    replace:
      controller.py: {'"replace", ': '"replace", "--force", '}
    fails: deletes nothing
right:
  - name: applies every ConfigMap
    from_solution: true
    replace:
      controller.py: {"if actual is None:": "if True:", '"create", ': '"apply", '}
