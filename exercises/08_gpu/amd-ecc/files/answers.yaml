# The block in which the error that tainted worker-3 happened. Its short name is
# the last part of the metric's name.
block:

# How many corrected errors the noisiest card has had.
corrected:
