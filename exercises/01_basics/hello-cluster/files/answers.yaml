# Write each answer after its colon, with a space between, like this:
#   colour: blue

# How many nodes does the cluster have, of every kind?
nodes:

# What is the name of the node that pod hello runs on?
home:
