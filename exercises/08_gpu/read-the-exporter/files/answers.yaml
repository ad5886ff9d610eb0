# The full name of the metric that has tainted worker-2.
metric:

# The number of the card that it is about.
gpu:

# That card's UUID, in full.
uuid:

# The number of the card with the highest GPU temperature.
hottest:
