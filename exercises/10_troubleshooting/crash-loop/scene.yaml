apiVersion: v1
kind: ConfigMap
metadata: {name: orders-program}
data:
  orders.sh: |
    echo "orders 2.0 is starting"
    if [ -z "$QUEUE_NAME" ]; then
      echo "fatal: QUEUE_NAME is not set (QUEUE is no longer read)" >&2
      exit 78
    fi
    case "${WORKERS:-1}" in *[!0-9]*)
      echo "fatal: WORKERS must be written in digits, but is '$WORKERS'" >&2
      exit 65
    esac
    echo "reading queue $QUEUE_NAME with ${WORKERS:-1} workers"
    while true; do sleep 3600; done
---
apply: deployment.yaml
