# Answer with node names. Write several as a list: [one, another]

# Which node is counted under each of the message's reasons?
unschedulable:
taint:
selector:
cpu:
memory:

# Which nodes do not match the pod's nodeSelector, counted for that or not?
all-without-label:
