# Answer with node names. Write several as a list: [one, another]

# Which nodes pass every filter?
feasible:

# Which worker is filtered out because the pod's requests do not fit?
no-room:

# Which node gets the highest score?
preferred:
