# Nothing to set up: the cluster refuses the learner's file, so it has no pod.
nodes: {}
