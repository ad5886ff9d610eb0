version: 1
description: A controller for NodeReadinessRules, and two stand-in node agents for it to wait for.
manifests: [manifests/crd.yaml, manifests/controller.yaml]
programs:
  controller: kubelings.addons.readiness.controller
  agent: kubelings.addons.readiness.agent
  endpoint-reporter: kubelings.addons.readiness.reporter
ready:
  - kind: CustomResourceDefinition
    name: nodereadinessrules.readiness.node.x-k8s.io
    condition: Established
installer: kubelings.addons.readiness.host.install:ReadinessAddon
