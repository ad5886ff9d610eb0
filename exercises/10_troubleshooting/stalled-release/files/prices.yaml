# Saving this file does not apply it. Use kubectl.
apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
data:
  delivery: "4.50"
  gift-wrap: "2.00"
