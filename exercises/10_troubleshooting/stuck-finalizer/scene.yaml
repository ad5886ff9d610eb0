apiVersion: v1
kind: Secret
metadata: {name: login-c91e}
stringData: {password: made-up-for-this-exercise}
---
apiVersion: v1
kind: Secret
metadata: {name: login-7f3a}
stringData: {password: also-made-up}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: tenant-birch
  finalizers: [tenants.example.com/delete-login]
data: {plan: small, login: login-c91e}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: tenant-cedar
  finalizers: [billing.example.com/last-invoice, tenants.example.com/delete-login]
data: {plan: large, login: login-7f3a}
---
call: delete_birch
