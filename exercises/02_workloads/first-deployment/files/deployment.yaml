# Not in the cluster yet.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  # How many pods, how to recognise them, and what each one is.
