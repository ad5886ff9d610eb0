wrong:
  - name: writes down the cluster IP
    run: |
      ip=$(kubectl get service stock -n warehouse -o jsonpath='{.spec.clusterIP}')
      kubectl set env deployment/shop "STOCK_URL=http://$ip"
    fails: relies on no fixed IP address
  - name: makes a Service of that name in its own namespace
    run: kubectl create service clusterip stock --tcp=80:8080
    observe: 3
    fails: gets answers from the stock team's pod
