wrong:
  - name: drops the setting that is complained of
    run: |
      kubectl set env deployment/orders QUEUE_NAME=new-orders WORKERS-
      kubectl rollout status deployment/orders
    fails: with four workers
  - name: runs sleep instead
    replace:
      deployment.yaml: {"[sh, /app/orders.sh]": "[sleep, '3600']"}
    fails: keeps its image and command
  - name: puts the workers in the queue's name
    run: |
      kubectl set env deployment/orders 'QUEUE_NAME=new-orders with 4 workers' WORKERS-
      kubectl rollout status deployment/orders
    observe: 3
    fails: with four workers
