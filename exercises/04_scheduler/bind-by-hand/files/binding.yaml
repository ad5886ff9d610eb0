# A skeleton. Replace the two words in capitals, then save to send it.
apiVersion: v1
kind: Binding
metadata:
  # A Binding has no name of its own. It borrows that of what is being bound.
  name: WHAT
target:
  apiVersion: v1
  kind: Node
  name: WHERE
