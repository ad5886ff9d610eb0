apiVersion: v1
kind: Service
metadata:
  name: queue
spec:
  selector:
    app: queue
    statefulset.kubernetes.io/pod-name: queue-0
  ports:
    - name: peers
      port: 80
      targetPort: 80
