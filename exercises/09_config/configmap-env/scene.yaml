apiVersion: v1
kind: ConfigMap
metadata: {name: company}
data: {currency: GBP, time-zone: Europe/London}
---
apply: shop.yaml
