wrong:
  - name: expects the old pods to be taken over
    from_solution: true
    fails: no other pods
  - name: makes a third pod by hand
    run: kubectl run shop-c --image=nginx:1.29-alpine --labels=app=shop
    fails: has all 3 pods ready
