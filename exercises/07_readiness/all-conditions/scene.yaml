nodes:
  worker-1:
    labels: {pool: general}
    conditions:
      doks.kubernetes.io/CiliumAgentReady: &up {status: "True", reason: EndpointOK}
      doks.kubernetes.io/CPBridgeReady: *up
  worker-2:
    labels: {pool: general}
    conditions:
      doks.kubernetes.io/CiliumAgentReady: &down {status: "False", reason: EndpointNotReady}
      doks.kubernetes.io/CPBridgeReady: *up
  worker-3:
    labels: {pool: general}
    conditions:
      doks.kubernetes.io/CiliumAgentReady: *up
      doks.kubernetes.io/CPBridgeReady: *down
---
addon: {name: readiness}
---
apply: rule.yaml
