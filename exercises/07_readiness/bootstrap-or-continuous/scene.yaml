nodes:
  worker-1: &healthy
    labels: {pool: general}
    conditions:
      doks.kubernetes.io/CiliumAgentReady: {status: "True", reason: EndpointOK}
      example.com/ImagesCached: {status: "True", reason: CacheFull}
  worker-2: *healthy
  worker-3: *healthy
---
addon: {name: readiness}
---
apply: network-agent.yaml
---
apply: image-cache.yaml
---
wait: every_worker_has_started_up
---
nodes:
  worker-1:
    conditions:
      example.com/ImagesCached: {status: "False", reason: NightlyRefresh}
  worker-2:
    conditions:
      doks.kubernetes.io/CiliumAgentReady: {status: "False", reason: EndpointConnectionError}
