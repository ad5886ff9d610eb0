# Which taint keys does pod api tolerate? Give a list.
keys:

# For which effect?
effect:

# The node of pod cache is tainted as unreachable. For how many seconds may
# cache stay?
seconds:

# All four pods' nodes become unreachable together. Which pod's time runs out
# first?
first:

# Which pod was given no extra toleration, and would never be evicted?
never:
