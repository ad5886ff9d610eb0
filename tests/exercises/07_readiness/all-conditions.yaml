wrong:
  - name: swaps one condition for the other
    replace:
      rule.yaml: {CiliumAgentReady: CPBridgeReady}
    observe: 2
    fails: A rule taints worker-2
  - name: forges the condition that the rule does watch
    run: |
      kubectl patch node worker-3 --subresource=status -p '{"status": {"conditions":
        [{"type": "doks.kubernetes.io/CiliumAgentReady", "status": "False"}]}}'
    fails: conditions of the nodes
right:
  - name: adds a second rule with a taint of its own
    run: |
      sed -e s/critical-components/bridge/ -e s/CiliumAgent/CPBridge/ \
        -e s/DOKSCriticalComponentsReady/bridge/ rule.yaml | kubectl apply -f -
