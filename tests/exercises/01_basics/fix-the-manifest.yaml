wrong:
  - name: deletes the unknown field
    from_solution: true
    replace:
      pod.yaml: {"      ports:\n        - containerPort: 80\n": ""}
    fails: declares port 80
  - name: stops before the container's name
    from_solution: true
    replace:
      pod.yaml: {shop-front: Shop_Front}
    run: kubectl apply -f pod.yaml 2>&1 | grep 'Invalid value'
    fails: pod.yaml is valid
right:
  - name: follows the errors one by one
    run: |
      fix() { sed "$1" pod.yaml > fixed && mv fixed pod.yaml; }
      fix 's/kind: pod/kind: Pod/'
      kubectl apply -f pod.yaml 2>&1 | grep 'cannot unmarshal'
      fix 's/value: 4/value: "4"/'
      kubectl apply -f pod.yaml 2>&1 | grep 'unknown field "spec.ports"'
      fix '/ports:/,$ s/^/    /; s/Shop_Front/front/'
  - name: writes the image's name in full
    from_solution: true
    replace:
      pod.yaml: {"image: nginx": "image: docker.io/library/nginx"}
