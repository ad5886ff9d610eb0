wrong:
  - name: changes the number
    replace:
      service.yaml: {"targetPort: 80": "targetPort: 8080"}
    fails: leads to api-old on port 80
  - name: names the port only in the Service
    replace:
      service.yaml: {"targetPort: 80": "targetPort: http"}
    observe: 1
    fails: leads to api-new on port 8080
  - name: adds a second port to the Service
    replace:
      service.yaml:
        "targetPort: 80": "targetPort: 80\n    - {name: new, port: 8080, targetPort: 8080}"
    observe: 1
    fails: leads to api-new on port 8080
  - name: makes the Service headless, so that callers dial port 80 of the pods
    from_solution: true
    replace:
      service.yaml: {"spec:": "spec:\n  clusterIP: None"}
    fails: leads to api-new on port 8080
  - name: stops the old edition for a while
    from_solution: true
    run: kubectl scale deployment api-old --replicas=0
    then: kubectl scale deployment api-old --replicas=1
    fails: api-old is never stopped
