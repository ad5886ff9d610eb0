# Which worker takes no new pods?
node:

# What is the key of the taint that keeps them off it?
taint:

# Which of that worker's conditions reports a fault? Give its type.
condition:

# What reason does that condition give?
reason:

# Which other worker reports a fault, and takes pods all the same?
unguarded:
