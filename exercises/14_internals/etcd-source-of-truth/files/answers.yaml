# The whole key under which etcd keeps the Node worker-1.
key:

# The password in Secret vault. It begins with "open-" and ends in a digit.
password:

# How many times ConfigMap motd has been written, counting its creation.
writes:

# The revision at which ConfigMap motd was created.
created:
