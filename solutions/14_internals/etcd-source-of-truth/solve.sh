motd=$(kubelings etcdctl get /registry/configmaps/kubelings/motd -w fields)
field() { echo "$motd" | sed -n "s/^\"$1\" : //p"; }

cat > answers.yaml <<END
key: $(kubelings etcdctl get /registry --prefix --keys-only | grep -E '^/registry/[a-z]+/worker-1$' | grep -v csinodes)
password: $(kubelings etcdctl get /registry/secrets/kubelings/vault -w fields | grep -o 'open-[0-9]*')
writes: $(field Version)
created: $(field CreateRevision)
END
