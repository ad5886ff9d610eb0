apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: nodereadinessrules.readiness.node.x-k8s.io
spec:
  group: readiness.node.x-k8s.io
  scope: Cluster
  names:
    kind: NodeReadinessRule
    listKind: NodeReadinessRuleList
    plural: nodereadinessrules
    singular: nodereadinessrule
    shortNames: [nrr]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Mode, type: string, jsonPath: .spec.enforcementMode}
        - {name: Taint, type: string, jsonPath: .spec.taint.key}
        - {name: Effect, type: string, jsonPath: .spec.taint.effect}
        - {name: DryRun, type: boolean, jsonPath: .spec.dryRun}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      selectableFields:
        - jsonPath: .spec.enforcementMode
        - jsonPath: .spec.taint.key
        - jsonPath: .spec.dryRun
      schema:
        openAPIV3Schema:
          description: Keeps a taint on the selected nodes while they do not meet some conditions.
          type: object
          required: [spec]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              description: What is required, of which nodes, and what holds them back.
              type: object
              required: [conditions, enforcementMode, nodeSelector, taint]
              properties:
                conditions:
                  description: Node conditions that must all have their required status. Immutable.
                  type: array
                  minItems: 1
                  maxItems: 32
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: conditions is immutable}
                  items:
                    type: object
                    required: [type, requiredStatus]
                    properties:
                      type: &condition-type
                        description: The type of a condition in the node's status.
                        type: string
                        minLength: 1
                        maxLength: 316
                      requiredStatus: &required-status
                        description: The status that the condition must have.
                        type: string
                        enum: &statuses ["True", "False", "Unknown"]
                      defaultStatus: &default-status
                        description: Assumed where a node lacks the condition. Unknown if omitted.
                        type: string
                        enum: *statuses
                enforcementMode:
                  description: >-
                    bootstrap-only stops looking at a node once it has met the conditions;
                    continuous taints it again whenever it stops meeting them. Immutable.
                  type: string
                  enum: [bootstrap-only, continuous]
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: enforcementMode is immutable}
                nodeSelector:
                  description: The nodes that the rule is about. Empty selects all. Immutable.
                  type: object
                  x-kubernetes-map-type: atomic
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: nodeSelector is immutable}
                  properties:
                    matchLabels:
                      description: Labels that a node must carry, with these values.
                      type: object
                      additionalProperties: {type: string}
                    matchExpressions:
                      description: Requirements that must all hold of a node's labels.
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator:
                            description: In, NotIn, Exists or DoesNotExist.
                            type: string
                          values:
                            type: array
                            x-kubernetes-list-type: atomic
                            items: {type: string}
                taint:
                  description: Kept on a node while it does not meet the conditions.
                  type: object
                  required: [key, effect]
                  x-kubernetes-validations:
                    - rule: self.key == oldSelf.key
                      message: taint key is immutable
                    - rule: self.effect == oldSelf.effect
                      message: taint effect is immutable
                    - rule: "!has(oldSelf.value) || (has(self.value) && self.value == oldSelf.value)"
                      message: taint value is immutable
                  properties:
                    key:
                      description: Starts with readiness.k8s.io/. Immutable.
                      type: string
                      maxLength: 253
                      x-kubernetes-validations:
                        - rule: self.startsWith('readiness.k8s.io/')
                          message: taint key must start with 'readiness.k8s.io/'
                        - rule: >-
                            !self.contains('/') ||
                            self.matches('^[^/]*/[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')
                          message: >-
                            taint key must have one '/', then 1 to 63 letters, digits, '-', '_'
                            or '.', with a letter or digit first and last
                    effect:
                      description: What the taint does to pods that do not tolerate it. Immutable.
                      type: string
                      enum: [NoSchedule, PreferNoSchedule, NoExecute]
                    value:
                      description: Written with the taint, and never compared. Immutable once set.
                      type: string
                      maxLength: 63
                    timeAdded: &time {type: string, format: date-time}
                dryRun:
                  description: Change no node, and count in status.dryRunResults what would change.
                  type: boolean
            status:
              description: What the controller last saw and did.
              type: object
              minProperties: 1
              properties:
                observedGeneration:
                  description: The generation at the last pass over all nodes.
                  type: integer
                  format: int64
                  minimum: 1
                appliedNodes:
                  description: Selected nodes evaluated without error in that pass, tainted or not.
                  type: array
                  maxItems: 5000
                  x-kubernetes-list-type: set
                  items: {type: string, maxLength: 253}
                nodeEvaluations:
                  description: The latest result for each node.
                  type: array
                  maxItems: 5000
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [nodeName]
                  items:
                    type: object
                    required: [nodeName, conditionResults, taintStatus, lastEvaluationTime]
                    properties:
                      nodeName: &node-name
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
                      conditionResults:
                        type: array
                        maxItems: 5000
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys: [type]
                        items:
                          type: object
                          required: [type, currentStatus, requiredStatus]
                          properties:
                            type: *condition-type
                            currentStatus:
                              description: Unknown if the node lacks the condition.
                              type: string
                              enum: *statuses
                            requiredStatus: *required-status
                            defaultStatus: *default-status
                      taintStatus:
                        description: Whether the node had the taint once the controller had acted.
                        type: string
                        enum: [Present, Absent]
                      lastEvaluationTime: *time
                failedNodes:
                  description: Nodes whose taints could not be written.
                  type: array
                  maxItems: 5000
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [nodeName]
                  items:
                    type: object
                    required: [nodeName, lastEvaluationTime]
                    properties:
                      nodeName: *node-name
                      reason: {type: string, minLength: 1, maxLength: 256}
                      message: {type: string, minLength: 1, maxLength: 10240}
                      lastEvaluationTime: *time
                dryRunResults:
                  description: What enforcing would have done when the rule was last edited.
                  type: object
                  required: [summary]
                  properties:
                    affectedNodes:
                      <<: &count {type: integer, format: int32, minimum: 0}
                      description: Nodes that the rule selects.
                    taintsToAdd:
                      <<: *count
                      description: Untainted nodes that do not meet the conditions.
                    taintsToRemove:
                      <<: *count
                      description: Tainted nodes that meet the conditions.
                    riskyOperations:
                      <<: *count
                      description: Nodes that lack one of the conditions altogether.
                    summary: {type: string, minLength: 1, maxLength: 4096}
