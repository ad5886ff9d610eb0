wrong:
  - name: turns validation off, and the field is pruned
    run: kubectl apply --validate=false -f nightly.yaml
    fails: nightly keeps 7
  - name: keeps unknown fields
    replace:
      definition.yaml: {"required: [database]": "required: [database]\n              x-kubernetes-preserve-unknown-fields: true"}
    then: bash "$SOLUTION/solve.sh"
    fails: Any other value is refused
  - name: allows only the numbers that the lesson names
    from_solution: true
    replace:
      definition.yaml: {"minimum: 1\n                  maximum: 30": "enum: [1, 7, 30]"}
    then: bash "$SOLUTION/solve.sh"
    fails: from 1 to 30
right:
  - name: writes the limits in CEL
    from_solution: true
    replace:
      definition.yaml:
        "minimum: 1\n                  maximum: 30": "x-kubernetes-validations: [{rule: self >= 1 && self <= 30}]"
    then: bash "$SOLUTION/solve.sh"
