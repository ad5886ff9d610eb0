title: Read the cluster's database
order: 10
exams: {cka: architecture}
docs: https://kubernetes.io/docs/tasks/administer-cluster/configure-upgrade-etcd/
