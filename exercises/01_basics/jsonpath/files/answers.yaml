# The IP address of the node that pod orders runs on (not the pod's own).
host:

# The image of the container called helper, in pod orders.
image:

# The names of all the pods that have LOG_LEVEL set to debug, with commas between.
debug:
