#!/bin/sh
# Runs kubectl on one workspace's cluster, or refuses.
root=@root@ kubeconfig=@kubeconfig@ server=@server@ program=@program@ python=@python@

fail() {
  printf 'error: %s\n%s\n' "$2" "$3" >&2
  exit "$1"
}

names_only_our_server() {
  case $1 in *:*) return 1 ;; esac
  [ -f "$1" ] && [ "$(PATH=/usr/bin:/bin:$PATH grep -E 'server"?:' "$1")" = "    server: $server" ]
}

# One-letter flags that take no value, after which another may follow, as in -As.
switches=AhiqRtw
for word; do
  case $word in
    --) break ;;
    logs) switches=${switches}fp; continue ;;
    --kubeconfig | --kubeconfig=* | --server | --server=*) ;;
    -*s*) case ${word%%s*} in -*[!$switches]*) continue ;; esac ;;
    *) continue ;;
  esac
  fail 2 "This kubectl talks only to its own cluster, so ${word%%=*} is refused." \
    "Use your own kubectl, outside kubelings, for any other."
done

# A learner may keep a second kubeconfig for this cluster in the workspace. No other is read.
case ${KUBECONFIG-} in
  "$kubeconfig" | *..*) ;;
  "$root"/* | [!/]*) names_only_our_server "$KUBECONFIG" && kubeconfig=$KUBECONFIG ;;
esac

if [ -n "${KUBELINGS_REPAIRED-}" ]; then
  [ -n "$server" ] || fail 3 "The cluster is not running." 'Run `kubelings cluster up`.'
elif ! names_only_our_server "$kubeconfig"; then
  exec "$python" -P -m kubelings --workspace "$root" kubectl "$@"
fi
[ -x "$program" ] || fail 3 "kubectl is gone from the program cache or PATH, or may not be run." \
  'Run `kubelings cluster up`.'

# With no usable context, kubectl falls back on a pod's own cluster, then on KUBERNETES_MASTER.
unset KUBELINGS_REPAIRED KUBERNETES_SERVICE_HOST
export KUBECONFIG="$kubeconfig" KUBERNETES_MASTER="$server" KUBERC=off
exec "$program" "$@"
